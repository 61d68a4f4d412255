# Tests of the project as a whole: its layers, its manual, its installation and its catalogues.
project_tests = ['docs', 'faults']
# The inputs of maximum size take minutes under a sanitizer.
if get_option('b_sanitize') == 'none'
  project_tests += ['install', 'layers', 'limits', 'translation']
endif

foreach name : project_tests
  test('project-' + name, find_program('python3'), args: ['-B', files('test-' + name + '.py')],
       env: test_environment, suite: 'project', timeout: 600,
       depends: [programs.get('everest', []), everest_cli, helpers, catalogues, installed_data,
                 public_library])
endforeach
