core_sources += files(
  'arcs.c',
  'compose.c',
  'geometry.c',
  'highlight.c',
  'layout.c',
  'lights.c',
  'plain.c',
  'scene-dot.c',
  'scene.c',
  'selection.c',
  'suspension-view.c',
  'view.c',
)
core_sources += files('../options/option.c', '../options/tables.c')
