<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/everest_testing/Everest">
    <file>ui/about.ui</file>
    <file>ui/check-page.ui</file>
    <file>ui/configuration-page.ui</file>
    <file>ui/confirm-bar.ui</file>
    <file>ui/console-window.ui</file>
    <file>ui/learn-window.ui</file>
    <file>ui/drawing.ui</file>
    <file>ui/editor-pane.ui</file>
    <file>ui/editor.ui</file>
    <file>ui/explanation.ui</file>
    <file>ui/explore-findings.ui</file>
    <file>ui/explore-pane.ui</file>
    <file>ui/exporter.ui</file>
    <file>ui/expression-field.ui</file>
    <file>ui/field.ui</file>
    <file>ui/file-field.ui</file>
    <file>ui/graph-pane.ui</file>
    <file>ui/graph-table.ui</file>
    <file>ui/graph-window.ui</file>
    <file>ui/help.ui</file>
    <file>ui/label-fields.ui</file>
    <file>ui/label-window.ui</file>
    <file>ui/log-form.ui</file>
    <file>ui/model-card.ui</file>
    <file>ui/model-header.ui</file>
    <file>ui/summary-view.ui</file>
    <file>ui/partition.ui</file>
    <file>ui/program-form.ui</file>
    <file>ui/progress.ui</file>
    <file>ui/recovery-bar.ui</file>
    <file>ui/shortcuts.ui</file>
    <file>ui/simulator.ui</file>
    <file>ui/stepper.ui</file>
    <file>ui/suite-form.ui</file>
    <file>ui/suite-list.ui</file>
    <file>ui/suite-page.ui</file>
    <file>ui/suite-pictures.ui</file>
    <file>ui/trail-side.ui</file>
    <file>ui/value-form.ui</file>
    <file>ui/verdict-table.ui</file>
    <file>ui/verdict.ui</file>
    <file>ui/warnings.ui</file>
    <file>ui/window.ui</file>
    <file>ui/languages/everest-aut.lang</file>
    <file>ui/languages/everest-lotos.lang</file>
    <file>ui/languages/everest-md.lang</file>
    <file>ui/languages/everest-mmd.lang</file>
    <file>ui/languages/everest-puml.lang</file>
    <file>ui/editor.css</file>
    <file>ui/explore.css</file>
    <file>ui/graph.css</file>
    <file>ui/help.css</file>
    <file>ui/sequence-chart.css</file>
    <file>ui/style.css</file>
    <file>ui/suite.css</file>
    <file alias="icons/scalable/actions/everest-fail-symbolic.svg">data/icons/everest-fail-symbolic.svg</file>
    <file alias="icons/scalable/actions/everest-hint-symbolic.svg">data/icons/everest-hint-symbolic.svg</file>
    <file alias="icons/scalable/actions/everest-pass-symbolic.svg">data/icons/everest-pass-symbolic.svg</file>
    <file alias="icons/scalable/actions/everest-swap-symbolic.svg">data/icons/everest-swap-symbolic.svg</file>
    <file alias="icons/scalable/actions/everest-undecided-symbolic.svg">data/icons/everest-undecided-symbolic.svg</file>
    <file alias="icons/scalable/actions/everest-warning-symbolic.svg">data/icons/everest-warning-symbolic.svg</file>
    <file alias="icons/scalable/actions/org.everest_testing.Everest.svg">data/icons/org.everest_testing.Everest.svg</file>
  </gresource>
</gresources>
