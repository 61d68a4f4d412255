helpers += shared_module('everest-http', 'client.c',
  name_prefix: '',
  include_directories: includes,
  dependencies: [gio, dependency('libsoup-3.0', include_type: 'system')],
  c_args: strict_warnings,
  install: true,
  install_dir: helper_dir,
)
