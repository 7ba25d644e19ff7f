tracer_sources += files(
  'code_maps.cpp',
  'coz.cpp',
  'delays.cpp',
  'experiments.cpp',
  'mapper.cpp',
  'points.cpp',
  'samples.cpp',
  'threads.cpp',
)
