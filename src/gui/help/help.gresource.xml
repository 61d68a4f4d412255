<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/everest_testing/Everest">
    <file alias="ui/help-pages.ui" compressed="true">help-pages.ui</file>
  </gresource>
</gresources>
