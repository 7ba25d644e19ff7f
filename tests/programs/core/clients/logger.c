// A classic client that logs every callback. It is rude on purpose: it spoils errno, calls
// cancellation points, and where it may have interrupted the program it takes much stack.
#include "../common.h"

#include <monitor.h>

static long last_token;

static void note(const char* event, long value) {
  log_event(event, value);
  errno = EILSEQ;
}

static void* note_new_token(const char* event) {
  const long token = __atomic_add_fetch(&last_token, 1, __ATOMIC_RELAXED);
  note(event, token);
  return (void*)token;
}

void monitor_init_library(void) { note("init_library", 0); }
void monitor_fini_library(void) { note("fini_library", 0); }
void monitor_start_main_init(void) { note("start_main_init", 0); }
void monitor_at_main(void) { note("at_main", 0); }
void monitor_begin_process_exit(int how) { note("begin_process_exit", how); }
void monitor_init_thread_support(void) { note("init_thread_support", 0); }

void* monitor_init_process(int* argc, char** argv, void* data) {
  return note_new_token("init_process");
}

void monitor_fini_process(int how, void* data) {
  volatile char hungry[100000];
  for (size_t i = sizeof hungry; i > 0; i -= 1000) hungry[i - 1] = 0;
  note("fini_process", how);
}

void* monitor_pre_fork(void) { return note_new_token("pre_fork"); }

void monitor_post_fork(pid_t child, void* data) {
  note("post_fork", (long)data);
  note("child", child);
}

void* monitor_thread_pre_create(void) { return note_new_token("pre_create"); }
void monitor_thread_post_create(void* data) { note("post_create", (long)data); }
void* monitor_init_thread(int number, void* data) { return note_new_token("init_thread"); }
void monitor_fini_thread(void* data) { note("fini_thread", (long)data); }
void monitor_pre_dlopen(const char* path, int flags) { note("pre_dlopen", flags); }
void monitor_dlopen(const char* path, int flags, void* handle) { note("dlopen", handle != NULL); }
void monitor_dlclose(void* handle) { note("dlclose", 0); }
void monitor_post_dlclose(void* handle, int result) { note("post_dlclose", result); }
