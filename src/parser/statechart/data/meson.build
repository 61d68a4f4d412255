core_sources += files(
  'actions.c',
  'assumptions.c',
  'call.c',
  'compile.c',
  'components.c',
  'conditions.c',
  'declarations.c',
  'effects.c',
  'guards.c',
  'names.c',
  'step.c',
  'unfold.c',
)
