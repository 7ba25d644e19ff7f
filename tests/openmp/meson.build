test('openmp',
     executable('test-openmp', files('counters.cpp', 'loading.cpp', 'model.cpp'),
                dependencies: [test_support, trace_support], override_options: unoptimised),
     kwargs: test_defaults)
