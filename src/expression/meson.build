core_sources += files(
  'assignment.c',
  'backend.c',
  'domain.c',
  'evaluator.c',
  'operator.c',
  'parser.c',
  'satisfy.c',
  'scanner.c',
  'solver.c',
  'types.c',
)
