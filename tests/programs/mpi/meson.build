# Each program is built once for each MPI that is installed, as NAME-openmpi and NAME-mpich.
mpi_libraries = {}
foreach family, package : {'openmpi': 'ompi-c', 'mpich': 'mpich'}
  library = dependency(package, method: 'pkg-config', required: false, include_type: 'system')
  if library.found()
    mpi_libraries += {family: library}
  endif
endforeach
mpi_tbb = dependency('tbb', version: '>=2021.6', method: 'pkg-config', required: false)

# GCC takes MPICH's MPI_STATUSES_IGNORE, the address 1, for an array that is too short.
mpi_c_args = ['-D_GNU_SOURCE'] + cc.get_supported_arguments('-Wno-stringop-overflow')
mpi_cpp_args = ['-DOMPI_SKIP_MPICXX', '-DMPICH_SKIP_MPICXX']

foreach family, library : mpi_libraries
  settings = {
    'c_args': mpi_c_args,
    'cpp_args': mpi_cpp_args,
    'include_directories': [root_include, public_include],
    'override_options': unoptimised,
  }
  foreach name : [
    'churn', 'collectives', 'communicators', 'concurrent', 'escape', 'files', 'late_sender',
    'lifecycle', 'paused', 'poll_then_work', 'polls', 'receives', 'sends', 'truncated', 'windows',
  ]
    executable(f'@name@-@family@', name + '.c', dependencies: [library, threads], kwargs: settings)
  endforeach

  shared_module(f'polls-plugin-@family@', 'polls.c', name_prefix: '',
                dependencies: [library, threads], kwargs: settings)
  executable(f'probe_threads-@family@', 'probe_threads.c', 'probe_while.c',
             dependencies: [library, threads], kwargs: settings)
  shared_module(f'plugin-@family@', 'lifecycle.c', name_prefix: '', dependencies: library)

  profiler = shared_library(f'profiler-@family@', 'profiler.c', dependencies: library)
  executable(f'profiler_inside-@family@', 'late_sender.c', 'profiler.c', dependencies: library,
             kwargs: settings)
  executable(f'profiler_linked-@family@', 'late_sender.c', link_with: profiler,
             dependencies: library, kwargs: settings)

  if family == 'mpich'
    static_library('mpi-table-check', 'table_check.cpp', dependencies: library, kwargs: settings)
  endif
  if mpi_tbb.found() and family == 'openmpi'
    executable(f'probe_arenas-@family@', 'probe_arenas.cpp', 'probe_while.c',
               dependencies: [library, threads, mpi_tbb], kwargs: settings)
  endif

  fortran = find_program(f'mpif90.@family@', required: false)
  if fortran.found() and find_program('gfortran', required: false).found() and not meson.is_cross_build()
    foreach binding : ['header', 'module', 'f08']
      custom_target(
        input: 'bindings.F90',
        output: f'fortran_@binding@-@family@',
        command: [fortran, '-w', '-DUSE_' + binding.to_upper(), '@INPUT@', '-o', '@OUTPUT@'],
        build_by_default: true,
      )
    endforeach
  endif
endforeach

shared_module('mpi-client', 'client.c', include_directories: public_include)
mpi_stub = shared_library('mpi-serial-stub', 'serial_stub.c')
executable('mpi-serial', 'serial.c', link_with: mpi_stub)
shared_module('mpi-serial-plugin', 'serial.c', name_prefix: '', link_with: mpi_stub)
shared_module('mpi-optional-plugin', 'optional.c', name_prefix: '', c_args: '-D_GNU_SOURCE')
mpi_dl = cc.find_library('dl', required: false)
executable('mpi-optional', 'optional.c', c_args: '-D_GNU_SOURCE', pie: true, dependencies: mpi_dl)
executable('mpi-plugins', 'plugins.c', dependencies: mpi_dl)
executable('mpi-plugin-host', 'plugin_host.c', dependencies: mpi_dl)
