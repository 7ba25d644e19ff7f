bench_sources += files('rows.cpp')

executable('workloads', 'workloads.c', include_directories: root_include, dependencies: threads)
executable('empty', 'empty.c')
shared_module('empty-preload', 'empty.c', name_prefix: '')
