bench_harness = declare_dependency(
  link_with: static_library('bench-harness', 'harness.c', 'workload.c', '../support/scratch.c',
    c_args: ['-DBENCH_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
             '-DBENCH_BUILD_DIR="@0@"'.format(meson.project_build_root())],
    include_directories: include_directories('..'),
    dependencies: core,
  ),
  include_directories: include_directories('..'),
  dependencies: core,
)

benchmarks = [
  'check',
  'compose',
  'data',
  'diff',
  'explore',
  'formats',
  'graph',
  'live',
  'logs',
  'lotos',
  'mermaid',
  'methods',
  'reduce',
  'suites',
]
foreach name : benchmarks
  executable('bench-' + name, 'bench-' + name + '.c', dependencies: bench_harness)
endforeach
executable('bench-boundaries', 'bench-boundaries.c', '../execution/boundary-mutants.c',
           dependencies: bench_harness)
executable('bench-learning', 'bench-learning.c', '../learning/machine-support.c',
           dependencies: bench_harness)
executable('bench-mapping', 'bench-mapping.c', '../cli/mock-server.c', dependencies: bench_harness)

if get_option('gui')
  foreach name : ['graph-frames', 'window']
    executable('bench-' + name, 'bench-' + name + '.c', 'main-loop.c', '../support/display.c',
               dependencies: [bench_harness, gui])
  endforeach
endif
