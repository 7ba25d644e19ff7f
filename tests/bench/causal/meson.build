bench_sources += files('rows.cpp')
executable('causal-scenarios', 'scenarios.c', dependencies: annotated, override_options: ['optimization=2', 'debug=true'])
