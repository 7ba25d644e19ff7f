// Prints how much of the smallest stack a thread's routine has left.
#include "common.h"

#include <limits.h>

static void* measure(void* argument) {
  pthread_attr_t attributes;
  void* lowest = NULL;
  size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &lowest, &size);
  return (void*)((char*)__builtin_frame_address(0) - (char*)lowest);
}

int main(void) {
  pthread_attr_t attributes;
  pthread_t thread;
  void* left = NULL;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN);
  EXPECT(pthread_create(&thread, &attributes, measure, NULL) == 0);
  pthread_join(thread, &left);
  PRINT("%ld\n", (long)left);
}
