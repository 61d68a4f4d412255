fuzzers = [
  'aut',
  'check-log',
  'dot',
  'expression',
  'graphwalker',
  'guard',
  'known-faults',
  'labels',
  'learning-cache',
  'live-log',
  'lotos',
  'mapping',
  'mermaid',
  'mpil',
  'outline',
  'project',
  'recording',
  'statechart',
  'suite',
  'typed-trace',
]

foreach name : fuzzers
  source = 'fuzz-' + name + '.c'
  if get_option('fuzzers')
    executable('fuzz-' + name, source, dependencies: core, link_args: '-fsanitize=fuzzer')
  else
    # Every build replays the seeds, which include all that a fuzzer ever found.
    test('fuzz-' + name, executable('replay-' + name, source, 'replay.c', dependencies: core),
         args: meson.current_source_dir() / 'seeds' / name, env: test_environment, suite: 'fuzz',
         depends: helpers)
  endif
endforeach
