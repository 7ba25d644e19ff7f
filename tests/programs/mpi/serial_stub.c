/* Stands in for MPI in a serial build, as the stubs of MUMPS and PETSc do: it has no profiling
 * interface, and its Fortran functions do not call its C ones. */
int MPI_Init(int* argc, char*** argv) { return (void)argc, (void)argv, 0; }
int MPI_Barrier(int comm) { return comm - 5; }
int MPI_Finalize(void) { return 0; }
void mpi_init_(int* error) { *error = 0; }
void mpi_finalize_(int* error) { *error = 0; }
