includes = include_directories('..', '.')
gio = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
gio_unix = dependency('gio-unix-2.0', include_type: 'system')
gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')
json_glib = dependency('json-glib-1.0', include_type: 'system')
gmp = dependency('gmp')
xxhash = dependency('libxxhash').partial_dependency(compile_args: true, includes: true)
pcre2 = dependency('libpcre2-8', include_type: 'system')
libm = cc.find_library('m')
core_dependencies = [gio, gio_unix, gmodule, json_glib, gmp, xxhash, pcre2, libm,
                     dependency('threads')]

# A layer uses only those before it.
layers = ['base', 'expression', 'model', 'automata', 'parser', 'verification', 'generation',
          'sut', 'execution', 'learning', 'concolic', 'layout', 'editing', 'jobs', 'report',
          'options']
core_sources = []
foreach layer : layers
  subdir(layer)
endforeach
if get_option('b_sanitize') == 'thread'
  core_sources += files('../tests/support/tsan-glib.c')
endif

# Everest's own programs use all of the core; data/library/ makes the public library from it.
core_link_args = cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions')
core_library = shared_library('everest-private', core_sources,
  include_directories: includes,
  dependencies: core_dependencies,
  c_args: strict_warnings,
  link_args: core_link_args,
  install: true,
  install_dir: library_rpath,
)
core = declare_dependency(link_with: core_library, include_directories: includes,
                          dependencies: core_dependencies)

subdir('drawing')
helpers = []
subdir('helpers/dot')
subdir('helpers/http')
subdir('helpers/picture')
subdir('helpers/solver')

subdir('cli')
everest_cli = executable('everest-cli', cli_sources,
  dependencies: core,
  c_args: strict_warnings,
  install: true,
  install_rpath: library_rpath,
)
alias_target('command-line', everest_cli, helpers, catalogues)

if get_option('gui')
  subdir('gui')
  alias_target('programs', everest, everest_cli, helpers, catalogues)
endif
