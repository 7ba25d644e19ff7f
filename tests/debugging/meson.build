test(
  'debugging',
  executable(
    'test-debugging',
    'debugging_test.cpp',
    dependencies: [test_support, trace_support],
    override_options: unoptimised,
  ),
  kwargs: test_defaults,
)
