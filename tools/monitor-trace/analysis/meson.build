analysis_sources = files(
  'clock_correction.cpp',
  'communication.cpp',
  'efficiency.cpp',
  'exchange_collector.cpp',
  'exchanges.cpp',
  'locks.cpp',
  'profile.cpp',
  'profiler.cpp',
)
