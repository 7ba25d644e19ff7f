if not get_option('tracer').disabled()
  subdir('monitor-trace')
endif
