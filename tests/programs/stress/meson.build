stress_includes = [root_include, public_include]
shared_module('chaos-plugin', 'plugin.c', include_directories: stress_includes)
executable('chaos', 'chaos.c', include_directories: stress_includes,
           dependencies: [threads, dependency('dl')], build_rpath: '$ORIGIN')
executable('many_threads', 'many_threads.c', include_directories: stress_includes,
           dependencies: threads)

# ThreadSanitizer cannot start under a preloaded core. So the core's and the recorder's own sources
# are compiled into the program, as for a static link, and call the sanitizer's interceptors.
# Clang's runtime is an archive, whose own calls --wrap would take as well.
sanitize_threads = ['-fsanitize=thread']
if (cxx.get_id() == 'gcc' and get_option('b_sanitize') == 'none' and not meson.is_cross_build()
    and cxx.links('int main() {}', args: sanitize_threads, name: 'ThreadSanitizer'))
  races_sources = []
  foreach path : [
    'callbacks/trace/recorder/no_papi.cpp', 'libmonitor/overrides/main.cpp',
    'libmonitor/overrides/threads.cpp', 'libmonitor/sys/arena.cpp', 'libmonitor/sys/stack_pool.cpp',
  ]
    races_sources += files(meson.project_source_root() / path)
  endforeach
  races_wraps = []
  foreach name : [
    'main', 'pthread_create', 'pthread_exit', 'thrd_create', 'thrd_exit', 'abort', 'posix_spawn',
    'pthread_sigmask', 'sigaction',
  ]
    races_wraps += '-Wl,--wrap=' + name
  endforeach
  executable(
    'races', 'races.cpp', races_sources, lifecycle_sources, recorder_sources,
    # GCC warns that the sanitizer ignores a fence, which is for a reader in another process.
    cpp_args: [sanitize_threads, '-DMONITOR_STATIC', '-g1', '-Wno-tsan'],
    link_args: [sanitize_threads, races_wraps],
    dependencies: [core_dependencies, format],
    override_options: ['optimization=1', 'debug=false'],
  )
endif
