test('pthread',
     executable('test-pthread', files('pthread.cpp'), dependencies: [test_support, trace_support],
                override_options: unoptimised),
     kwargs: test_defaults)
