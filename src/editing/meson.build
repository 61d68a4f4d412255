core_sources += files(
  'aut-syntax.c',
  'dot-syntax.c',
  'draft.c',
  'edit.c',
  'history.c',
  'outline-scene.c',
  'outline.c',
  'patch.c',
  'template.c',
)
