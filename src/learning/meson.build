core_sources += files(
  'basis.c',
  'learner.c',
  'machine.c',
  'model-box.c',
  'oracle.c',
  'random-oracle.c',
  'repair.c',
  'separators.c',
  'splitter.c',
  'teacher.c',
  'test-batch.c',
  'tree.c',
)
