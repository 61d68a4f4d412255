test_names = [
  'against-naive',
  'conformance',
  'difference',
  'trail',
]
support_sources = files('naive.c')
