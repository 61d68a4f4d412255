gui_tests = [
  'chart-view',
  'configuration',
  'conformance',
  'document',
  'drawing',
  'explore',
  'exports',
  'faults',
  'graph',
  'help',
  'learn',
  'live-targets',
  'options',
  'overview',
  'project',
  'sequence-chart',
  'session',
  'suite-defaults',
  'suite-page',
  'variables',
  'widgets',
]

gui_support = declare_dependency(
  link_with: static_library('gui-support', 'driver.c', 'input.c', '../support/display.c',
                            dependencies: [gui, test_support]),
  dependencies: [gui, test_support],
)
gui_environment = test_environment + {
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'toolkit.supp',
}

foreach name : gui_tests
  if not (runs_all_tests or threaded_tests.contains('gui-' + name))
    continue
  endif
  test('gui-' + name, executable('gui-' + name, 'test-' + name + '.c', dependencies: gui_support),
       env: gui_environment, suite: 'gui',
       depends: [everest, everest_cli, helpers, catalogues, queue_server], timeout: 600)
endforeach
