report_sources = files(
  'diff.cpp',
  'input.cpp',
  'json_report.cpp',
  'json_summary.cpp',
  'labels.cpp',
  'mpi_findings.cpp',
  'notes.cpp',
  'page.cpp',
  'parallel_tables.cpp',
  'region_tables.cpp',
  'report.cpp',
  'run_list.cpp',
  'text_report.cpp',
  'thread_findings.cpp',
  'time_tables.cpp',
  'units.cpp',
)
report_command_sources = files('commands.cpp')
