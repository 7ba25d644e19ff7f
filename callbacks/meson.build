if not get_option('tracer').disabled()
  subdir('trace')
endif
subdir('examples')
