test(
  'report',
  executable(
    'test-report',
    'damage_test.cpp', 'findings_test.cpp', 'folder_test.cpp', 'messages_test.cpp',
    'planted_test.cpp', 'profile_test.cpp', 'running_test.cpp',
    'symbols_test.cpp', 'threads_test.cpp', 'walker_test.cpp', 'fuzz/read_anything.cpp',
    '../mpi/job.cpp',
    dependencies: [synthetic_traces, test_support, trace_reading, trace_support],
    override_options: unoptimised,
  ),
  kwargs: test_defaults,
)

fuzzer_args = ['-fsanitize=fuzzer', sanitizer_args, '-fno-sanitize=signed-integer-overflow']
if cxx.has_argument(fuzzer_args[0])
  executable(
    'report-fuzzer',
    'fuzz/fuzzer.cpp', 'fuzz/read_anything.cpp', trace_reading_sources,
    cpp_args: fuzzer_args + ['-g1', '-D_GLIBCXX_ASSERTIONS'],
    link_args: fuzzer_args,
    dependencies: [command_support, trace_reading_dependencies],
    override_options: ['optimization=1'],
    build_by_default: false,
  )
endif
