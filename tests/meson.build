test_dependencies = [core, dependency('check')]
test_support = declare_dependency(
  link_with: static_library('test-support',
    'support/bisimilarity.c',
    'support/models.c', 'support/networks.c', 'support/scratch.c', 'support/support.c',
    dependencies: test_dependencies,
  ),
  include_directories: include_directories('.'),
  dependencies: test_dependencies,
)

test_environment = {
  'EVEREST_SOURCE_DIR': meson.project_source_root(),
  'EVEREST_BUILD_DIR': meson.project_build_root(),
  'CK_DEFAULT_TIMEOUT': '120',
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'GIO_USE_VFS': 'local',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
}

# ThreadSanitizer gets the tests that start each kind of thread. The others would only repeat them.
threaded_tests = [
  'base-base', 'base-races', 'parser-aut', 'verification-conformance', 'expression-solver',
  'execution-live-target', 'execution-live-walk', 'execution-suite-run', 'cli-check',
  'cli-live-connection', 'cli-score', 'cli-suites', 'gui-conformance', 'gui-explore', 'gui-graph',
  'gui-session', 'gui-suite-page', 'gui-widgets',
]
runs_all_tests = get_option('b_sanitize') != 'thread'

# Each directory lists its `test_names`, and may list `support_sources` that they share.
# DIRECTORY/test-NAME.c is the test DIRECTORY-NAME.
foreach directory : ['base', 'expression', 'model', 'automata', 'parser', 'data', 'verification',
                     'generation', 'execution', 'learning', 'concolic', 'layout', 'editing',
                     'jobs', 'cli']
  support_sources = []
  subdir(directory)
  support = []
  if support_sources.length() > 0
    support = static_library(directory + '-support', support_sources, dependencies: test_support)
  endif
  foreach name : test_names
    if not (runs_all_tests or threaded_tests.contains(directory + '-' + name))
      continue
    endif
    program = executable(directory + '-' + name, directory / 'test-' + name + '.c',
                         link_with: support, dependencies: test_support)
    test(directory + '-' + name, program, env: test_environment, suite: directory,
         depends: [everest_cli, helpers, queue_server], timeout: 600)
  endforeach
endforeach

if runs_all_tests
  subdir('bench')
  subdir('fuzz')
  subdir('project')
endif
if get_option('gui')
  subdir('gui')
endif
