/* Each thread touches 200 fresh pages in its share. Prints the least stack that a worker had left.
 */
#include <limits.h>
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static long stack_left(void) {
  pthread_attr_t attributes;
  void* lowest;
  size_t size;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return (char*)__builtin_frame_address(0) - (char*)lowest;
}

int main(void) {
  const long page = sysconf(_SC_PAGESIZE);
  long least = INT_MAX;
#pragma omp parallel reduction(min : least)
  if (omp_get_thread_num() != 0) least = stack_left();
#pragma omp parallel
  {
    char* pages =
        mmap(NULL, 200 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise(pages, 200 * page, MADV_NOHUGEPAGE);
    for (int i = 0; i < 200; ++i) pages[i * page] = 1;
  }
  printf("%ld\n", least);
}
