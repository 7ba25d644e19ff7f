executable(
  'places', 'places.cpp',
  link_args: '-Wl,--build-id=0x0123456789abcdef',
  override_options: ['debug=true', 'optimization=2'],
  pie: true,
)

executable('hot_lock', 'hot_lock.c', dependencies: threads, override_options: 'debug=true')
executable('endless', 'endless.c', include_directories: public_include)

foreach compiler, command : openmp_compilers
  if compiler != 'gfortran'
    custom_target(
      input: 'uneven_threads.c',
      output: '@BASENAME@-' + compiler,
      command: [command, '@INPUT@', '-o', '@OUTPUT@'],
      depend_files: 'planted.h',
      build_by_default: true,
    )
  endif
endforeach

foreach family, library : mpi_libraries
  executable('slow_rank-' + family, 'slow_rank.c', c_args: mpi_c_args, dependencies: library)
endforeach
