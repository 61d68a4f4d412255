test_names = [
  'evaluator',
  'solver',
]
support_sources = files('variables.c')
