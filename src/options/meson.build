core_sources += files(
  'option.c',
  'path-list.c',
  'project-report.c',
  'project-run.c',
  'project-writer.c',
  'project.c',
  'stored-field.c',
  'suite-rules.c',
  'tables.c',
)
