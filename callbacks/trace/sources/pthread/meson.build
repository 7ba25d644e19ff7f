tracer_sources += files(
  'conditions.cpp',
  'joins.cpp',
  'locks.cpp',
  'semaphores.cpp',
  'signals.cpp',
  'waits.cpp',
)
