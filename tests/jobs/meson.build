test_names = [
  'construction',
  'label-table',
  'stored-suites',
]
