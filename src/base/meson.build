core_sources += files(
  'budget.c',
  'error.c',
  'file.c',
  'helper.c',
  'i18n.c',
  'input.c',
  'intern.c',
  'json-nesting.c',
  'parallel.c',
  'posix-regex.c',
  'string-list.c',
  'vec.c',
)
