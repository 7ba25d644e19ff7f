/* Two ranks write 40 bytes each, and read them back. What the library's file layer does through
 * MPI must not show. */
#include "expect.h"

int main(void) {
  begin(MPI_THREAD_SINGLE);
  MPI_File file;
  MPI_Request request;
  MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  MPI_File_write_at_all(file, 40L * rank, outbox, 6, MPI_INT, MPI_STATUS_IGNORE);
  expect("File_write_at_all", "mpi_file", 0, 24, 0);
  MPI_File_iwrite_at(file, 40L * rank + 24, outbox, 4, MPI_INT, &request);
  expect("File_iwrite_at", "mpi_file", 0, 16, 0);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_File_sync(file);
  barrier();

  MPI_File_read_all_begin(file, inbox, 5, MPI_INT);
  expect("File_read_all_begin", "mpi_file", 20, 0, 0);
  MPI_File_read_all_end(file, inbox, MPI_STATUS_IGNORE);
  MPI_File_read_at(file, 72, inbox, 100, MPI_BYTE, MPI_STATUS_IGNORE);
  expect("File_read_at", "mpi_file", 8, 0, 0);
  MPI_File_close(&file);
  return end();
}
