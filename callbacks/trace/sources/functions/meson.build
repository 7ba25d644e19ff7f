tracer_sources += files('functions.cpp')
