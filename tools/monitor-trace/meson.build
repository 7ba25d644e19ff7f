foreach folder : ['support', 'reader', 'analysis', 'causal', 'report', 'export', 'launch']
  subdir(folder)
endforeach

# Unlike b_sanitize, this leaves alone the libraries that run inside other programs.
sanitizer_args = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all']
sanitized = get_option('sanitize_tools') ? sanitizer_args : []
tool_args = sanitized + (get_option('sanitize_tools') ? ['-g1', '-D_GLIBCXX_ASSERTIONS'] : [])
tool_options = get_option('sanitize_tools') ? ['optimization=1', 'werror=false'] : []

# All that reads a trace, without the command line: the tests and the fuzzer use it too.
trace_reading_sources = support_sources + reader_sources + analysis_sources + report_sources
trace_reading_sources += causal_sources
trace_reading_dependencies = [fmt_dep, format, json_dep, libdw_dep, threads]
trace_reading = declare_dependency(
  link_with: static_library(
    'trace-reading', trace_reading_sources,
    cpp_args: tool_args,
    dependencies: trace_reading_dependencies,
    override_options: tool_options,
  ),
  link_args: sanitized,
  dependencies: trace_reading_dependencies,
)

analyzer_folder = get_option('libexecdir') / meson.project_name()
analyzer = executable(
  'monitor-trace-analyzer',
  'cli/analyzer.cpp', report_command_sources, export_sources,
  include_directories: root_include,
  cpp_args: tool_args,
  dependencies: [cli11_dep, trace_reading, export_dependencies],
  override_options: tool_options,
  install: true,
  install_dir: analyzer_folder,
)

# Loading the shared C++ runtime would double the time that `record` adds to a program's start.
static_runtime = []
if cxx.has_multi_link_arguments('-static-libstdc++', '-static-libgcc')
  static_runtime = ['-static-libstdc++', '-static-libgcc']
endif

monitor_trace = executable(
  'monitor-trace',
  'cli/front.cpp', 'support/install.cpp', launch_sources,
  include_directories: root_include,
  cpp_args: tool_args + [
    '-DFMT_HEADER_ONLY',
    '-DLIFELINE_VERSION="@0@"'.format(meson.project_version()),
    '-DLIFELINE_PREFIX="@0@"'.format(get_option('prefix')),
    '-DLIFELINE_BINDIR="@0@"'.format(get_option('bindir')),
    '-DLIFELINE_LIBDIR="@0@"'.format(get_option('libdir')),
    '-DLIFELINE_ANALYZER="@0@"'.format(analyzer_folder / analyzer.name()),
  ],
  link_args: static_runtime + sanitized,
  override_options: tool_options,
  dependencies: [
    cli11_dep,
    fmt_dep.partial_dependency(includes: true, compile_args: true),
    launch_dependencies,
  ],
  install: true,
)
