drawing_dependencies = [
  core,
  dependency('pangocairo', version: '>= 1.50', include_type: 'system'),
  dependency('cairo-pdf', include_type: 'system'),
]
drawing = declare_dependency(
  link_with: static_library('drawing',
    'formats.c', 'nested-painter.c', 'painter.c', 'palette.c', 'sheet.c', 'tikz.c',
    dependencies: drawing_dependencies,
    c_args: strict_warnings,
  ),
  dependencies: drawing_dependencies,
)
