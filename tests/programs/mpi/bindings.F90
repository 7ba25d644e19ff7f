! The same calls through each Fortran binding. Rank 0 sends, and both take part in a reduction.
program bindings
#if defined(USE_F08)
  use mpi_f08
  implicit none
  type(MPI_Request) :: request
  type(MPI_Comm) :: reversed
#else
#if defined(USE_MODULE)
  use mpi
  implicit none
#else
  implicit none
  include 'mpif.h'
#endif
  integer :: request, reversed
#endif
  integer :: rank, provided, error
  integer :: numbers(10) = 1, total(10)

#if defined(USE_MODULE)
  call MPI_Init_thread(MPI_THREAD_FUNNELED, provided, error)
#else
  call MPI_Init(error)
#endif
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, reversed, error)
  if (rank == 0) then
    call MPI_Send(numbers, 3, MPI_INTEGER, 0, 7, reversed, error)
  else
    call MPI_Irecv(numbers, 10, MPI_INTEGER, MPI_ANY_SOURCE, MPI_ANY_TAG, reversed, request, error)
    call MPI_Wait(request, MPI_STATUS_IGNORE, error)
  end if
  call MPI_Allreduce(numbers, total, 2, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, error)
  if (total(1) /= 2) stop 1
  call MPI_Finalize(error)
end program
