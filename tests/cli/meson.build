test_names = [
  'check',
  'compose',
  'convert',
  'explore',
  'info',
  'live-connection',
  'live-examples',
  'live-redis',
  'lotos',
  'options',
  'pictures',
  'project',
  'project-file',
  'score',
  'suite-methods',
  'suites',
]
support_sources = files('live-programs.c')
