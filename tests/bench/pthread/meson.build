bench_sources += files('rows.cpp')
executable('bench-locks', 'locks.c', dependencies: threads)
