test(
  'scripts',
  executable(
    'test-scripts',
    files('install.cpp', 'monitor_link.cpp', 'monitor_run.cpp'),
    dependencies: test_support,
    override_options: unoptimised,
  ),
  kwargs: test_defaults,
)
