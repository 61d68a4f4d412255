test_names = [
  'draft',
  'edit',
]
