launch_sources = files(
  'analyzer.cpp',
  'causal.cpp',
  'commands.cpp',
  'counters.cpp',
  'launch.cpp',
  papi_package.found() ? 'papi.cpp' : 'no_papi.cpp',
  'preload.cpp',
  'program.cpp',
  'settings.cpp',
  'supervise.cpp',
)
launch_dependencies = [format, papi_header]
