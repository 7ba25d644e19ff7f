test(
  'samples',
  executable(
    'test-samples',
    files('analysis_test.cpp', 'harmless_test.cpp', 'profile_test.cpp', 'sampled.cpp'),
    dependencies: [synthetic_traces, test_support, trace_support],
    override_options: unoptimised,
  ),
  kwargs: test_defaults,
)
