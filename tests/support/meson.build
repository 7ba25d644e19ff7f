test_layout = configuration_data()
foreach name, value : {
  'SOURCE_ROOT': meson.project_source_root(),
  'BUILD_ROOT': meson.project_build_root(),
  'STAGE_PREFIX': meson.project_build_root() / 'stage' + get_option('prefix'),
  'BINDIR': get_option('bindir'),
  'LIBDIR': get_option('libdir'),
  'CC': ' '.join(cc.cmd_array()),
  'CXX': ' '.join(cxx.cmd_array()),
}
  test_layout.set_quoted('LIFELINE_' + name, value)
endforeach
configure_file(output: 'layout.h', configuration: test_layout)

# Commands, files and paths: shared by the tests and the benchmarks.
command_support = declare_dependency(
  include_directories: [root_include, public_include],
  link_with: static_library(
    'command-support',
    'command.cpp', 'files.cpp', 'paths.cpp', 'stack_dump.cpp', 'text.cpp',
    include_directories: root_include,
    dependencies: threads,
    override_options: ['optimization=1'],
  ),
  dependencies: threads,
)

# Test code compiles several times faster unoptimised, and spends its time waiting for commands.
unoptimised = ['optimization=0']

test_support = declare_dependency(
  link_with: static_library(
    'test-main', 'catch_main.cpp',
    dependencies: [catch2_dep, command_support],
    override_options: unoptimised + ['debug=false'],
  ),
  dependencies: [catch2_dep, command_support],
)

if with_tracer
  subdir('synthetic')
  trace_support = declare_dependency(
    link_with: static_library(
      'trace-support', 'trace.cpp',
      dependencies: [json_dep, command_support],
      override_options: unoptimised,
    ),
    dependencies: json_dep,
  )
endif
