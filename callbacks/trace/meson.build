subdir('format')

# Each folder appends to these.
tracer_sources = []  # For the shared library and the archive.
tracer_shared_sources = []  # For the shared library alone, such as what needs dlopen.
tracer_static_sources = []  # For the archive alone.
tracer_dependencies = []
tracer_args = []

subdir('recorder')
subdir('sources')
subdir('causal')

tracer_dependencies += [sys, format, threads, dependency('dl')]

libmonitor_trace = shared_library(
  'monitor-trace',
  tracer_sources,
  tracer_shared_sources,
  sanitizer_bypass,
  cpp_args: tracer_args,
  dependencies: [tracer_dependencies, libmonitor_dep],
  link_whole: recorder,
  link_args: '-Wl,-z,nodelete',
  link_language: 'c',
  install_rpath: '$ORIGIN',
  install: true,
)

libmonitor_trace_archive = static_library(
  'monitor-trace',
  tracer_sources,
  tracer_static_sources,
  cpp_args: [tracer_args, '-DMONITOR_STATIC'],
  dependencies: tracer_dependencies,
  link_whole: recorder,
  pic: true,
  install: true,
)
