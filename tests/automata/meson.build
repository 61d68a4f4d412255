test_names = [
  'compose',
  'partition', 'reduce',
  'regex',
  'search-tree',
  'suspension',
]
