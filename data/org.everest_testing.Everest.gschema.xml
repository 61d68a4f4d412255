<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="everest">
  <schema id="org.everest_testing.Everest" path="/org/everest_testing/Everest/">
    <key name="width" type="i">
      <default>1024</default>
      <summary>The window’s width</summary>
    </key>
    <key name="height" type="i">
      <default>640</default>
      <summary>The window’s height</summary>
    </key>
    <key name="maximised" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>"system"</default>
      <summary>Light or dark</summary>
    </key>
    <key name="fields" type="a{ss}">
      <default>{}</default>
      <summary>The files and options of every tab, by field name</summary>
    </key>
    <key name="fields-modified" type="b">
      <default>true</default>
      <summary>Whether the fields differ from the last project or example</summary>
    </key>
    <key name="project" type="(ays)">
      <default>(b"", "")</default>
      <summary>The path and the checksum of the open project</summary>
    </key>
    <key name="recent-projects" type="aay">
      <default>[]</default>
      <summary>The projects that were opened last, newest first</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The models that were opened last, newest first</summary>
    </key>
  </schema>
</schemalist>
