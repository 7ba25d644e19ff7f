// The queries give the documented answers on main, on threads and in a fork child.
#include "../common.h"

#include <monitor.h>

int main(void);
static void* routine(void* argument);
static char process_data, create_data, thread_data, fork_data;
static int support_calls, in_child;
static void* bottom_before_fork;

void monitor_start_main_init(void) { EXPECT(monitor_get_addr_main() == (void*)main); }

void* monitor_init_process(int* argc, char** argv, void* data) {
  EXPECT(*argc == 1 && argv[1] == NULL && !monitor_is_threaded());
  in_child = data == &fork_data;
  monitor_initialize();
  return &process_data;
}

void* monitor_pre_fork(void) { return &fork_data; }

void monitor_init_thread_support(void) { ++support_calls; }

void* monitor_thread_pre_create(void) {
  struct monitor_thread_info info;
  EXPECT(support_calls == 1 && monitor_get_new_thread_info(&info) == 0);
  EXPECT(info.mti_start_routine == (void*)routine);
  EXPECT(labs((char*)info.mti_create_return_addr - (char*)routine) < 8192);
  return &create_data;
}

void* monitor_init_thread(int number, void* data) {
  EXPECT(data == &create_data && monitor_get_user_data() == NULL);
  EXPECT(monitor_get_thread_num() == number);
  return &thread_data;
}

void monitor_fini_process(int how, void* data) {
  EXPECT(data == &process_data && monitor_block_shootdown() != 0);
  if (!in_child) PRINT("ok\n");
}

static void expect_called_by_core(void* return_address, void* frame, int is_main) {
  EXPECT(monitor_in_start_func_narrow(return_address) &&
         monitor_in_start_func_wide(return_address));
  EXPECT(monitor_unwind_process_bottom_frame(return_address) == is_main);
  EXPECT(monitor_unwind_thread_bottom_frame(return_address) == !is_main);
  EXPECT(!monitor_in_start_func_wide((void*)routine));
  const long distance = (char*)monitor_stack_bottom() - (char*)frame;
  EXPECT(distance > 0 && distance < 512);
}

static void check_fork_child(void) {
  EXPECT(in_child && monitor_get_thread_num() == 0 && monitor_get_addr_thread_start() == NULL);
  EXPECT(monitor_stack_bottom() == bottom_before_fork && monitor_get_user_data() == &process_data);
  run_thread(routine, (void*)3);
  exit(0);
}

static void* routine(void* number) {
  expect_called_by_core(__builtin_return_address(0), __builtin_frame_address(0), 0);
  EXPECT(monitor_get_thread_num() == (long)number && monitor_get_user_data() == &thread_data);
  EXPECT(monitor_get_addr_thread_start() == (void*)routine && monitor_is_threaded());
  if ((long)number != 2) return NULL;
  bottom_before_fork = monitor_stack_bottom();
  const pid_t child = fork();
  if (child == 0) check_fork_child();
  EXPECT(wait_status(child) == 0);
  return NULL;
}

int main(void) {
  struct monitor_thread_info info;
  expect_called_by_core(__builtin_return_address(0), __builtin_frame_address(0), 1);
  EXPECT(monitor_get_thread_num() == 0 && monitor_get_user_data() == &process_data);
  EXPECT(monitor_get_new_thread_info(&info) == 1 && monitor_block_shootdown() == 0);
  monitor_unblock_shootdown();
  EXPECT(monitor_mpi_comm_size() == -1 && monitor_mpi_comm_rank() == -1);
  monitor_set_size_rank(4, 3);
  monitor_set_size_rank(9, 8);
  EXPECT(monitor_mpi_comm_size() == 4 && monitor_mpi_comm_rank() == 3);
  run_thread(routine, (void*)1);
  run_thread(routine, (void*)2);
}
