test(
  'stress',
  executable(
    'test-stress',
    'clients_test.cpp',
    'races_test.cpp',
    'stress_test.cpp',
    dependencies: [core_test_support, trace_support],
    override_options: unoptimised,
  ),
  kwargs: test_defaults,
)
