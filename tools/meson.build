if with_tracer
  subdir('monitor-trace')
endif
