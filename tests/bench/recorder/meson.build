bench_sources += files('rows.cpp')

executable('regions', 'events.c', c_args: '-DANNOTATED', include_directories: public_include,
           dependencies: threads)
executable('calls', 'events.c', c_args: '-finstrument-functions', export_dynamic: true,
           include_directories: public_include, dependencies: threads)
executable('sequence', 'sequence.c', dependencies: threads)
