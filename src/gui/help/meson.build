help_pages = custom_target('help-pages',
  output: 'help-pages.ui',
  command: [find_program('render-pages.py'), meson.project_source_root() / 'docs'],
  depend_files: files(
    '../../../docs/tutorial.md',
    '../../../docs/reference/aut.md',
    '../../../docs/reference/dot.md',
    '../../../docs/reference/expressions.md',
    '../../../docs/reference/lotos.md',
    '../../../docs/reference/mermaid.md',
    '../../../docs/reference/mpil.md',
    '../../../docs/reference/plantuml-data.md',
    '../../../docs/reference/plantuml.md',
  ),
  capture: true,
)
gui_sources += files('help-window.c')
gui_sources += gnome.compile_resources('help-resources', 'help.gresource.xml',
  source_dir: meson.project_source_root(),
  dependencies: help_pages,
  c_name: 'everest_help',
)
