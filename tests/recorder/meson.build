test(
  'recorder',
  executable(
    'test-recorder',
    'counters_test.cpp',
    'events_test.cpp',
    'format_test.cpp',
    'launch_test.cpp',
    'lifetimes_test.cpp',
    'limits_test.cpp',
    dependencies: [test_support, trace_support, format],
    override_options: unoptimised,
  ),
  kwargs: test_defaults,
)
