helpers += executable('everest-picture',
  'graphviz.c', 'main.c', 'nested-layout.c', 'nested-routing.c',
  dependencies: [drawing, dependency('libgvc', include_type: 'system')],
  c_args: strict_warnings,
  install: true,
  install_dir: helper_dir,
  install_rpath: library_rpath,
)
