// One of several clients, which prints its NAME in each callback and checks that it gets its own
// data.
#include "../common.h"

#include <monitor/client.h>

static const struct monitor_client table;
static char process_data, thread_data, fork_data;

static void* begin(int* argc, char** argv, void* data) {
  EXPECT(data == NULL || data == &fork_data);
  log_event(NAME "_begins", 0);
  return &process_data;
}

static void end(int how, void* data) {
  EXPECT(data == &process_data && monitor_process_data(&table) == data);
  log_event(NAME "_ends", 0);
}

static void* before_fork(void) { return &fork_data; }
static void after_fork(pid_t child, void* data) { EXPECT(data == &fork_data); }

static void* begin_thread(int number, void* data) {
  long* storage = monitor_thread_storage(&table);
  EXPECT((long)storage % 64 == 0 && storage[0] == 0 && storage[24] == 0);
  storage[0] = storage[24] = (long)&table;
  return &thread_data;
}

static void end_thread(void* data) {
  if (monitor_get_thread_num() == 0) return;
  const long* storage = monitor_thread_storage(&table);
  EXPECT(data == &thread_data && monitor_thread_data(&table) == data);
  EXPECT(storage[0] == (long)&table && storage[24] == (long)&table);
}

static const struct monitor_client table = {.version = VERSION,
                                            .name = NAME,
                                            .thread_storage_size = 25 * sizeof(long),
                                            .init_process = begin,
                                            .fini_process = end,
                                            .pre_fork = before_fork,
                                            .post_fork = after_fork,
                                            .init_thread = begin_thread,
                                            .fini_thread = end_thread};
MONITOR_CLIENT(ordered, table);
