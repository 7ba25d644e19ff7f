// Works on the smallest thread stack, and in a handler on an alternate stack with room for one
// signal frame but not for two.
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>

#include "work.h"

static char* volatile handler_top;

static void find_top(int number) { handler_top = (char*)__builtin_frame_address(0) - number; }

static void work(int number) { spin_ms(100 + number); }

static void* on_small_stack(void* unused) {
  work(0);
  return unused;
}

static void handle_on(char* stack, size_t size, void (*handler)(int)) {
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = size}, NULL);
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_ONSTACK}, NULL);
  raise(SIGUSR1);
}

int main(void) {
  enum { page = 1 << 16 };
  char* const guard = mmap(NULL, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  char* const stack = guard + page;
  mprotect(stack, page, PROT_READ | PROT_WRITE);
  handle_on(stack, page, find_top);
  work(0);  // This also binds its symbols, which takes a lot of stack.
  handle_on(stack, stack + page - handler_top + 1024, work);

  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN);
  if (pthread_create(&thread, &attributes, on_small_stack, NULL) != 0) return 1;
  pthread_join(thread, NULL);
  puts("done");
}
