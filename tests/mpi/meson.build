mpi_tests = files('core_test.cpp', 'job.cpp')
if get_option('mpi').allowed()
  mpi_tests += files(
    'applications_test.cpp',
    'bindings_test.cpp',
    'hosts_test.cpp',
    'messages_test.cpp',
    'plugins_test.cpp',
    'threads_test.cpp',
    'traced_job.cpp',
  )
endif

test('mpi',
     executable('test-mpi', mpi_tests, dependencies: [test_support, trace_support],
                override_options: unoptimised),
     kwargs: test_defaults)
