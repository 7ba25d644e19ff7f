// Main sleeps once, a thread three times and a fork child twice.
#include "common.h"

static void* sleep_often(void* times) {
  for (long i = 0; i < (long)times; ++i) EXPECT(usleep(5000) == 0);
  return NULL;
}

int main(void) {
  sleep_often((void*)1);
  run_thread(sleep_often, (void*)3);
  const pid_t child = fork();
  if (child == 0) return sleep_often((void*)2) != NULL;
  return wait_status(child);
}
