test_names = [
  'complete',
  'cover',
  'identifiers',
  'integration',
  'multigraph',
  'purpose',
  'suite-folder',
]
support_sources = files('mealy-oracle.c')
