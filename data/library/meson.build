# The library for other programs: the core's objects, with only the public symbols exported.
source_directory = meson.project_source_root() / 'src'
public_api = [find_program('python3'), files('public-api.py'), source_directory]
public_headers = []
foreach header : run_command(public_api, 'headers', check: true).stdout().split()
  public_headers += source_directory / header
  install_headers(source_directory / header, subdir: 'everest' / import('fs').parent(header))
endforeach
version_script = custom_target(output: 'everest.map', command: [public_api, 'symbols'],
                               capture: true, depend_files: public_headers)

public_library = shared_library('everest',
  objects: core_library.extract_all_objects(recursive: false),
  dependencies: core_dependencies,
  link_args: [core_link_args, '-Wl,--version-script=' + version_script.full_path()],
  link_depends: version_script,
  version: meson.project_version(),
  install: true,
)
import('pkgconfig').generate(
  name: 'everest',
  description: 'Conformance checking, test generation and test execution',
  libraries: ['-L${libdir}', '-leverest'],
  requires: ['gio-2.0', 'json-glib-1.0'],
  subdirs: 'everest',
)
