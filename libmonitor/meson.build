# Code that lives inside the monitored process needs libc alone. Unwind tables stay, because
# exceptions and cancellation cross our frames. The standard library's checks call into the C++
# runtime until the optimiser removes them, so a debug build optimises this code too.
in_process = declare_dependency(
  include_directories: [root_include, public_include],
  compile_args: [
    '-fno-exceptions',
    '-fno-rtti',
    '-fno-threadsafe-statics',
    '-fasynchronous-unwind-tables',
    '-ftls-model=initial-exec',
    '-fvisibility=hidden',
    '-fvisibility-inlines-hidden',
    '-U_FORTIFY_SOURCE',
    '-U_FILE_OFFSET_BITS',
    '-U_GLIBCXX_ASSERTIONS',
  ] + (get_option('optimization') in ['0', 'g'] ? ['-O2'] : []),
  link_args: ['-Wl,-z,defs', '-Wl,-z,now'],
)

subdir('sys')

boost = dependency('boost', include_type: 'system')

lifecycle_sources = files(
  'lifecycle/classic_client.cpp',
  'lifecycle/clients.cpp',
  'lifecycle/creation.cpp',
  'lifecycle/exec.cpp',
  'lifecycle/exit.cpp',
  'lifecycle/fork.cpp',
  'lifecycle/mpi.cpp',
  'lifecycle/mpi_world.cpp',
  'lifecycle/objects.cpp',
  'lifecycle/registry.cpp',
  'lifecycle/shell.cpp',
  'lifecycle/shootdown.cpp',
  'lifecycle/signal_actions.cpp',
  'lifecycle/signal_delivery.cpp',
  'lifecycle/signal_mask.cpp',
  'lifecycle/start.cpp',
  'lifecycle/thread.cpp',
  'lifecycle/thread_queries.cpp',
  'lifecycle/trampolines.cpp',
  'lifecycle/unmonitored_environment.cpp',
)
core_sources = lifecycle_sources + files(
  'overrides/dlopen.cpp',
  'overrides/exec.cpp',
  'overrides/exit.cpp',
  'overrides/fork.cpp',
  'overrides/main.cpp',
  'overrides/mpi.cpp',
  'overrides/signal_actions.cpp',
  'overrides/signal_masks.cpp',
  'overrides/sockets.cpp',
  'overrides/spawn.cpp',
  'overrides/threads.cpp',
  'overrides/waits.cpp',
)
core_dependencies = [sys, boost, threads, dependency('dl')]

libmonitor = shared_library(
  'monitor',
  core_sources,
  'lifecycle/library_search.cpp',
  'lifecycle/mpi_references.cpp',
  sanitizer_bypass,
  dependencies: core_dependencies,
  link_args: [
    '-Wl,--version-script=' + meson.current_source_dir() / 'versions.map',
    '-Wl,-Bsymbolic-functions',
    '-Wl,-z,nodelete',
    # Every process maps this library; two segments in place of four make it start sooner.
    '-Wl,-z,noseparate-code',
  ],
  link_depends: 'versions.map',
  link_language: 'c',
  soversion: '0',
  install: true,
)
libmonitor_dep = declare_dependency(link_with: libmonitor, include_directories: public_include)

libmonitor_wrap = static_library(
  'monitor_wrap',
  core_sources,
  cpp_args: '-DMONITOR_STATIC',
  dependencies: core_dependencies,
  pic: true,
  install: true,
)
