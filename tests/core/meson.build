test(
  'core',
  executable(
    'test-core',
    'client_test.cpp',
    'dlopen_test.cpp',
    'event_log.cpp',
    'exit_test.cpp',
    'linkage_test.cpp',
    'monitored.cpp',
    'process_test.cpp',
    'signal_test.cpp',
    'thread_test.cpp',
    dependencies: test_support,
    override_options: unoptimised,
  ),
  kwargs: test_defaults,
)
