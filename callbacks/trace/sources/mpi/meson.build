# Needs no MPI to build. The archive leaves it out: --wrap cannot see the calls that a shared
# library's Fortran bindings make.
if get_option('mpi').allowed()
  tracer_shared_sources += files(
    'adapter_mpich.cpp',
    'adapter_open_mpi.cpp',
    'collectives.cpp',
    'communicators.cpp',
    'completion.cpp',
    'constructors.cpp',
    'files.cpp',
    'members.cpp',
    'messages.cpp',
    'one_sided.cpp',
    'point_to_point.cpp',
    'polls.cpp',
    'pool.cpp',
    'requests.cpp',
    'source.cpp',
    'stub.cpp',
    'table.cpp',
  )
endif
