/* Two threads touch 1,000 and 3,000 pages, here and in a fork child; then the parent touches 2,000.
 * In the end it becomes a program that lists its descriptors. */
#include "pages.h"

static void* work(void* pages) {
  touch_pages("touch", (long)pages);
  return NULL;
}

static void run_threads(void) {
  const pthread_t few = start_thread(work, (void*)1000);
  const pthread_t many = start_thread(work, (void*)3000);
  pthread_join(few, NULL);
  pthread_join(many, NULL);
}

int main(void) {
  CHECK(dup(0) == 3);
  run_threads();
  const pid_t child = fork();
  if (child == 0) {
    run_threads();
    touch_pages("child", 1500);
    return 0;
  }
  await_success(child);
  touch_pages("parent", 2000);
  unsetenv("LD_PRELOAD");
  execlp("ls", "ls", "-l", "/proc/self/fd", (char*)NULL);
  return 1;
}
