test(
  'causal',
  executable(
    'test-causal',
    'delays_test.cpp', 'locations_test.cpp', 'prediction_test.cpp', 'run_test.cpp',
    dependencies: [synthetic_traces, test_support, trace_reading, trace_support],
    override_options: unoptimised,
  ),
  kwargs: test_defaults,
)
