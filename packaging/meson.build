# Installed files find each other by relative paths, so an install can be moved.
install_layout = configuration_data({'VERSION': meson.project_version()})
foreach name, ends : {'BIN_TO_LIB': ['bindir', 'libdir'], 'LIB_TO_INCLUDE': ['libdir', 'includedir']}
  from = (get_option('prefix') / get_option(ends[0])).split('/')
  to = (get_option('prefix') / get_option(ends[1])).split('/')
  up = []
  down = []
  foreach i : range(from.length() + to.length())
    if up + down != [] or from.get(i, '') != to.get(i, '')
      up += i < from.length() ? ['..'] : []
      down += i < to.length() ? [to[i]] : []
    endif
  endforeach
  install_layout.set(name, '/'.join(up + down))
endforeach

import('pkgconfig').generate(
  name: 'Lifeline',
  filebase: 'lifeline',
  description: 'Callbacks when the processes and threads of an unmodified program begin and end',
  libraries: ['-L${libdir}', '-lmonitor'],
)

foreach file : ['LifelineConfig.cmake', 'LifelineConfigVersion.cmake']
  configure_file(
    input: file + '.in',
    output: file,
    configuration: install_layout,
    format: 'cmake@',
    install_dir: get_option('libdir') / 'cmake' / 'Lifeline',
  )
endforeach

meson.override_dependency('lifeline', libmonitor_dep)

commands = ['monitor-run', 'monitor-link'] + (with_tracer ? ['monitor-trace'] : [])
foreach command : commands
  install_man('man' / command + '.1')
  # bash-completion loads the file that has the command's name.
  install_data(
    'completion.bash',
    rename: command,
    install_dir: get_option('datadir') / 'bash-completion' / 'completions',
  )
endforeach
