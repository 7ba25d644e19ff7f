tracer_sources += files(
  'perf_clock.cpp',
  'sampler.cpp',
  'stack_writer.cpp',
  'thread_clock.cpp',
  'unwind/eh_frame.cpp',
  'unwind/expression.cpp',
  'unwind/instructions.cpp',
  'unwind/unwinder.cpp',
)
# For the constants in dwarf.h.
tracer_dependencies += libdw_dep.partial_dependency(compile_args: true, includes: true)
