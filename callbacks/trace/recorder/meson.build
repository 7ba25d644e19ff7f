recorder_sources = files(
  'client.cpp',
  'clock.cpp',
  'control.cpp',
  'counters.cpp',
  'descriptor.cpp',
  'events.cpp',
  'loader_walk.cpp',
  'modules.cpp',
  'notes.cpp',
  'own_descriptors.cpp',
  'process.cpp',
  'regions.cpp',
  'regions_by_address.cpp',
  'run.cpp',
  'settings.cpp',
  'stream.cpp',
  'threads.cpp',
  'trace_file.cpp',
)

# The same objects serve the shared library and the archive.
recorder = static_library('recorder', recorder_sources, dependencies: [in_process, format], pic: true)

tracer_sources += files('thread_name.cpp')
tracer_static_sources += files('no_papi.cpp')
if papi_package.found()
  tracer_shared_sources += files('papi.cpp', 'papi_descriptors.cpp', 'private_library.cpp')
  tracer_dependencies += papi_header
else
  tracer_shared_sources += files('no_papi.cpp')
endif
