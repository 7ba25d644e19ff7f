test(
  'stress',
  executable(
    'test-stress',
    'stress_test.cpp',
    dependencies: [core_test_support, trace_support],
    override_options: unoptimised,
  ),
  kwargs: test_defaults,
)
