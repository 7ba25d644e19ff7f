core_test_support = declare_dependency(
  link_with: static_library(
    'core-test-support',
    'event_log.cpp',
    'monitored.cpp',
    dependencies: [catch2_dep, command_support],
    override_options: unoptimised,
  ),
  dependencies: test_support,
)

test(
  'core',
  executable(
    'test-core',
    'client_test.cpp',
    'dlopen_test.cpp',
    'exit_test.cpp',
    'linkage_test.cpp',
    'process_test.cpp',
    'signal_test.cpp',
    'thread_test.cpp',
    dependencies: core_test_support,
    override_options: unoptimised,
  ),
  kwargs: test_defaults,
)
