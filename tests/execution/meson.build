test_names = [
  'fault-injection',
  'known-faults',
  'live-target',
  'live-walk',
  'log-check',
  'mapping',
  'suite-run',
  'symbolic',
  'timer-goals',
]
support_sources = files('boundary-mutants.c', 'live-fake.c')
