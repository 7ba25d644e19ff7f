tracer_sources += files(
  'constructs.cpp',
  'gomp_actions.cpp',
  'gomp_table.cpp',
  'gomp_tasks.cpp',
  'ompt.cpp',
  'ompt_tasks.cpp',
  'team.cpp',
  'thread.cpp',
)
tracer_shared_sources += files('binding.cpp')
