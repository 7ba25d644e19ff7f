foreach script : ['monitor-run', 'monitor-link']
  configure_file(
    input: script,
    output: script,
    configuration: install_layout,
    install_dir: get_option('bindir'),
  )
endforeach

if with_tracer
  subdir('monitor-trace')
endif
