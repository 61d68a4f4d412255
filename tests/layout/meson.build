test_names = [
  'dense',
  'chart-scene',
  'overview',
  'scene',
  'tikz',
  'tikz-latex',
]
