executable('generate', 'generate.cpp', dependencies: synthetic_traces)
executable('report-calls', 'calls.c', c_args: '-finstrument-functions')
bench_sources += files('planted.cpp', 'rows.cpp')
