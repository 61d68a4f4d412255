core_sources += files(
  'alphabet.c',
  'builder.c',
  'edge-store.c',
  'joined-outputs.c',
  'label-list.c',
  'label-meaning.c',
  'label-options.c',
  'learned-bound.c',
  'lts.c',
  'multi-action.c',
  'predecessors.c',
  'source.c',
)
