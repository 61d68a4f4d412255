test_names = [
  'learner',
]
support_sources = files('machine-support.c', '../generation/mealy-oracle.c')
