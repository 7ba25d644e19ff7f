bench_sources += files('rows.cpp')

foreach family, library : mpi_libraries
  executable(f'round_trip-@family@', 'round_trip.c', c_args: mpi_c_args, pie: true,
             dependencies: [library, mpi_dl])
endforeach
