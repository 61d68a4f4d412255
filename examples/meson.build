install_subdir('.', install_dir: package_data_dir / 'examples', strip_directory: true,
               exclude_files: ['meson.build', 'cash-machine/meson.build', 'queue/meson.build'])
subdir('cash-machine')
subdir('queue')

# The install test builds it as its users do; here it gets the strict warnings.
executable('library-example', 'library/check.c', link_with: public_library,
           include_directories: includes, dependencies: core_dependencies, c_args: strict_warnings)
