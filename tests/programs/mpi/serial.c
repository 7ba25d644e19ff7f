/* Uses the serial stub: through its Fortran names if there is an argument. */
int MPI_Init(int* argc, char*** argv);
int MPI_Barrier(int comm);
int MPI_Finalize(void);
void mpi_init_(int* error);
void mpi_finalize_(int* error);

int main(int argc, char** argv) {
  if (argc == 1) return MPI_Init(&argc, &argv) || MPI_Barrier(5) || MPI_Finalize();
  int errors[] = {1, 1};
  mpi_init_(&errors[0]);
  mpi_finalize_(&errors[1]);
  return errors[0] | errors[1];
}
