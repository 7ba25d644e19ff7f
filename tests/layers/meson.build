test(
  'layers',
  executable('test-layers', 'layers_test.cpp', dependencies: test_support, override_options: unoptimised),
  kwargs: test_defaults,
)
