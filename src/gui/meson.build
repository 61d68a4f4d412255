gnome = import('gnome')

toolkit = declare_dependency(
  dependencies: [
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  ],
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
)
gui_dependencies = [core, toolkit, drawing]

resources = gnome.compile_resources('resources', 'everest.gresource.xml',
  source_dir: meson.project_source_root(),
  c_name: 'everest',
)

# The window finds these two beside the core library, or else where they are installed.
schemas = custom_target('schemas',
  input: meson.project_source_root() / 'data' / app_id + '.gschema.xml',
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir', '@OUTDIR@',
            meson.project_source_root() / 'data'],
  build_by_default: true,
  install: true,
  install_dir: package_data_dir,
)
run_command('ln', '-sfn', meson.project_source_root() / 'examples',
            meson.current_build_dir() / 'examples', check: true)

gui_sources = files(
  'controls.c',
  'examples.c',
  'fields.c',
  'file-watch.c',
  'runner.c',
  'saver.c',
  'session.c',
  'slot.c',
  'toolkit.c',
  'window.c',
  'check/check-page.c',
  'check/check-run.c',
  'check/explanation.c',
  'check/exporter.c',
  'check/expression-field.c',
  'check/stepper.c',
  'check/verdict-table.c',
  'configuration/configuration-page.c',
  'configuration/example-views.c',
  'configuration/label-fields.c',
  'configuration/label-window.c',
  'configuration/model-card.c',
  'explore/explore-pane.c',
  'explore/findings-view.c',
  'explore/listing.c',
  'explore/scenario-chart.c',
  'graph/backdrop.c',
  'graph/canvas-input.c',
  'graph/canvas.c',
  'graph/graph-pane.c',
  'graph/pane-tools.c',
  'graph/table.c',
  'sequence/live-feed.c',
  'sequence/sequence-chart.c',
  'sequence/sequence-paint.c',
  'sequence/sequence-rows.c',
  'suites/suite-form.c',
  'suites/suite-list.c',
  'suites/suite-order.c',
  'suites/suite-page.c',
  'suites/suite-pictures.c',
  'suites/suite-rows.c',
  'trail/simulator.c',
  'trail/trail-side.c',
  'trail/trail-view.c',
  'widgets/chooser.c',
  'widgets/field.c',
  'widgets/file-field.c',
  'widgets/model-header.c',
  'widgets/numbers.c',
  'widgets/partition.c',
  'widgets/progress.c',
  'widgets/verdict.c',
  'widgets/warnings.c',
)
subdir('help')
subdir('project')
gui = declare_dependency(
  link_with: static_library('everest-gui', gui_sources, resources,
                            dependencies: gui_dependencies, c_args: strict_warnings),
  dependencies: gui_dependencies,
)

everest = executable('everest', 'main.c',
  dependencies: gui,
  c_args: strict_warnings,
  link_depends: schemas,
  install: true,
  install_rpath: library_rpath,
)
