/* A parallel region as GCC made it before version 4.9. */
#include <omp.h>

void GOMP_parallel_start(void (*body)(void*), void* data, unsigned threads);
void GOMP_parallel_end(void);

static void body(void* seen) { ((int*)seen)[omp_get_thread_num()] = 1; }

int main(void) {
  int seen[3] = {0};
  GOMP_parallel_start(body, seen, 3);
  body(seen);
  GOMP_parallel_end();
  return seen[0] + seen[1] + seen[2] != 3;
}
