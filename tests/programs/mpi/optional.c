/* Uses MPI only if it is there, as a library with optional MPI support does. It is not. */
#include <dlfcn.h>
#include <stdio.h>

__attribute__((weak)) int MPI_Init(int* argc, char*** argv);
__attribute__((weak)) int MPI_Barrier(int comm);
__attribute__((weak)) void mpi_init_(int* error);

int main(void) {
  printf("weak %d %d %d\n", MPI_Init != NULL, MPI_Barrier != NULL, mpi_init_ != NULL);
  printf("dlsym %d %d\n", dlsym(RTLD_DEFAULT, "MPI_Init") != NULL,
         dlsym(RTLD_DEFAULT, "PMPI_Barrier") != NULL);
  return 0;
}
