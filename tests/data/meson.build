test_names = [
  'against-naive',
  'notation',
  'slice',
  'state-names',
  'stepper',
  'timers',
]
