test_names = [
  'label-options',
]
