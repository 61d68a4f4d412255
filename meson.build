project('everest', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'org.everest_testing.Everest'
i18n = import('i18n')
cc = meson.get_compiler('c')

# Only the fuzzers, which need libFuzzer, are built with Clang.
compiler = get_option('fuzzers') ? ['clang', 'Clang', '22'] : ['gcc', 'GCC', '16']
if cc.get_id() != compiler[0] or cc.version().version_compare('< ' + compiler[2])
  error('Everest is written in C23 and needs @0@ @1@ or later, but the compiler is @2@ @3@.'.format(
          compiler[1], compiler[2], cc.get_id(), cc.version()),
        'Set CC to a newer one; docs/installing.md says where to get it.')
endif

# Programs and modules that only the core library starts.
helper_dir = get_option('prefix') / get_option('libexecdir') / 'everest'
package_data_dir = get_option('prefix') / get_option('datadir') / 'everest'

library_rpath = get_option('prefix') / get_option('libdir') / 'everest'

config = configuration_data()
config.set_quoted('EVEREST_VERSION', meson.project_version())
config.set_quoted('EVEREST_APP_ID', app_id)
config.set_quoted('EVEREST_HELPER_DIR', helper_dir)
config.set_quoted('EVEREST_DATA_DIR', package_data_dir)
config.set_quoted('EVEREST_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-std=c23', # Meson 1.0 has no c_std=c23
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="everest"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments('-fno-semantic-interposition'),
  language: 'c',
)
# RUNPATH, unlike RPATH, yields to LD_LIBRARY_PATH. Linkers differ in their default.
add_project_link_arguments('-Wl,--enable-new-dtags', language: 'c')
if get_option('fuzzers')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

strict_warnings = cc.get_supported_arguments(
  '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wold-style-definition',
  '-Wformat=2', '-Wno-format-nonliteral', '-Wundef', '-Wvla', '-Wwrite-strings',
  '-Wpointer-arith', '-Wimplicit-fallthrough', '-Wlogical-op', '-Wduplicated-cond',
)

subdir('po')
subdir('src')
subdir('data')
subdir('data/library')
subdir('examples')
if get_option('tests')
  subdir('tests')
endif
