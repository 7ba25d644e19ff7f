# The scripts find the libraries from their own place, so an install can be moved.
bin_parts = (get_option('prefix') / get_option('bindir')).split('/')
lib_parts = (get_option('prefix') / get_option('libdir')).split('/')
steps_up = []
steps_down = []
foreach i : range(bin_parts.length() + lib_parts.length())
  if steps_up + steps_down != [] or bin_parts.get(i, '') != lib_parts.get(i, '')
    steps_up += i < bin_parts.length() ? ['..'] : []
    steps_down += i < lib_parts.length() ? [lib_parts[i]] : []
  endif
endforeach

foreach script : ['monitor-run']
  configure_file(
    input: script,
    output: script,
    configuration: {
      'BIN_TO_LIB': '/'.join(steps_up + steps_down),
      'VERSION': meson.project_version(),
    },
    install_dir: get_option('bindir'),
  )
endforeach

if with_tracer
  subdir('monitor-trace')
endif
