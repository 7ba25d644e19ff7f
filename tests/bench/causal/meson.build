bench_sources += files('rows.cpp')
executable('causal-scenarios', 'scenarios.c', c_args: '-D_GNU_SOURCE',
           dependencies: annotated, override_options: ['optimization=2', 'debug=true'])
