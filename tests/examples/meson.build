test(
  'examples',
  executable(
    'test-examples',
    files('examples.cpp', 'tutorial.cpp'),
    dependencies: test_support,
    override_options: unoptimised,
  ),
  kwargs: test_defaults,
)
