test(
  'export',
  executable(
    'test-export',
    'command_test.cpp', 'html_test.cpp', 'jsonl_test.cpp', 'otf2_test.cpp', 'paraver_test.cpp',
    'perfetto_test.cpp', 'support.cpp',
    cpp_args: '-DWITH_OTF2=@0@'.format(otf2_dep.found()),
    dependencies: [protozero_dep, synthetic_traces, test_support, trace_support],
    override_options: unoptimised,
  ),
  kwargs: test_defaults,
)
