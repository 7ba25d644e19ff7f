if with_tracer
  subdir('trace')
endif
subdir('examples')
