// reset_stacksize changes the thread's stack, but not the program's attributes or its own stack.
#include "../common.h"

#include <monitor.h>

enum { megabyte = 1 << 20 };
static size_t offered;
static char own_stack[megabyte] __attribute__((aligned(4096)));

size_t monitor_reset_stacksize(size_t size) { return (offered = size) + megabyte; }

static void* stack_size(void* argument) {
  pthread_attr_t attributes;
  size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstacksize(&attributes, &size);
  return (void*)size;
}

static size_t size_with(const pthread_attr_t* attributes) {
  pthread_t thread;
  void* size = NULL;
  offered = 0;
  EXPECT(pthread_create(&thread, attributes, stack_size, NULL) == 0);
  pthread_join(thread, &size);
  return (size_t)size;
}

int main(void) {
  pthread_attr_t attributes;
  size_t size = 0;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, megabyte);
  EXPECT(size_with(&attributes) == 2 * megabyte && offered == megabyte);
  pthread_attr_getstacksize(&attributes, &size);
  EXPECT(size == megabyte);
  EXPECT(size_with(NULL) >= offered + megabyte && offered > 0);
  pthread_attr_setstack(&attributes, own_stack, sizeof own_stack);
  EXPECT(size_with(&attributes) == megabyte && offered == 0);
  PRINT("ok\n");
}
