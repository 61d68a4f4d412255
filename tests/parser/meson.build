test_names = [
  'aut',
  'dot',
  'format',
  'graphwalker',
  'lotos',
  'lotos-from-chart',
  'lotos-laws',
  'mermaid',
  'round-trip',
  'statechart',
  'typed-trace',
]
support_sources = files('lotos-naive.c', 'reading.c')
