test_names = [
  'behaviour',
  'language',
  'reduction',
  'stored',
  'symbolic',
]
support_sources = files('programs.c')
