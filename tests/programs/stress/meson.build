stress_includes = [root_include, public_include]
shared_module('chaos-plugin', 'plugin.c', include_directories: stress_includes)
executable('chaos', 'chaos.c', include_directories: stress_includes,
           dependencies: [threads, dependency('dl')], build_rpath: '$ORIGIN')
executable('many_threads', 'many_threads.c', include_directories: stress_includes,
           dependencies: threads)
