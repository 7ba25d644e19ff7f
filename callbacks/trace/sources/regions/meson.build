tracer_sources += files('annotations.cpp')
