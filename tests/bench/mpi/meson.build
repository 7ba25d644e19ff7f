bench_sources += files('rows.cpp')

foreach family, library : mpi_libraries
  executable(f'round_trip-@family@', 'round_trip.c', dependencies: library)
endforeach
