/* The classic libmonitor interface. A client defines any of the callbacks and calls any of the
 * support functions. docs/client-reference.md says where each callback runs and what it may call.
 * A process has one classic client; monitor/client.h has room for any number. */
#ifndef MONITOR_H
#define MONITOR_H

#include <signal.h>
#include <stddef.h>
#include <sys/types.h>

#define MONITOR_EXIT_NORMAL 1
#define MONITOR_EXIT_SIGNAL 2
#define MONITOR_EXIT_EXEC 3

/* From monitor_thread_pre_create: leave the thread and its descendants unmonitored. */
#define MONITOR_IGNORE_NEW_THREAD ((void*)-1)

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Returns 0 to consume the signal, anything else to pass it to the program's action. */
typedef int monitor_sighandler_t(int, siginfo_t*, void*);

struct monitor_thread_info {
  void* mti_create_return_addr;
  void* mti_start_routine;
};

/* Callbacks */

void monitor_init_library(void);
void monitor_fini_library(void);
void monitor_start_main_init(void);
void* monitor_init_process(int* argc, char** argv, void* data);
void monitor_at_main(void);
void monitor_begin_process_exit(int how);
void monitor_fini_process(int how, void* data);
void* monitor_pre_fork(void);
void monitor_post_fork(pid_t child, void* data);
void monitor_init_thread_support(void);
void* monitor_thread_pre_create(void);
size_t monitor_reset_stacksize(size_t old_size);
void monitor_thread_post_create(void* data);
void* monitor_init_thread(int tid, void* data);
void monitor_fini_thread(void* data);
void monitor_pre_dlopen(const char* path, int flags);
void monitor_dlopen(const char* path, int flags, void* handle);
void monitor_dlclose(void* handle);
void monitor_post_dlclose(void* handle, int result);
void monitor_mpi_pre_init(void);
void monitor_init_mpi(int* argc, char*** argv);
void monitor_fini_mpi(void);
void monitor_mpi_post_fini(void);
int monitor_wrap_main(int argc, char** argv, char** envp);

/* Support functions */

void monitor_initialize(void);

void monitor_real_exit(int status) __attribute__((noreturn));
void monitor_real_abort(void) __attribute__((noreturn));
pid_t monitor_real_fork(void);
int monitor_real_execve(const char* path, char* const argv[], char* const envp[]);
int monitor_real_system(const char* command);
void* monitor_real_dlopen(const char* path, int flags);
int monitor_real_dlclose(void* handle);
int monitor_real_sigprocmask(int how, const sigset_t* set, sigset_t* old_set);
int monitor_real_pthread_sigmask(int how, const sigset_t* set, sigset_t* old_set);

int monitor_sigaction(int sig, monitor_sighandler_t* handler, int flags, struct sigaction* action);
int monitor_broadcast_signal(int sig);

int monitor_is_threaded(void);
int monitor_get_thread_num(void);
void* monitor_get_user_data(void);
void* monitor_get_addr_main(void);
void* monitor_get_addr_thread_start(void);

void* monitor_stack_bottom(void);
int monitor_in_start_func_wide(void* address);
int monitor_in_start_func_narrow(void* address);
int monitor_unwind_process_bottom_frame(void* address);
int monitor_unwind_thread_bottom_frame(void* address);

int monitor_block_shootdown(void);
void monitor_unblock_shootdown(void);
void monitor_disable_new_threads(void);
void monitor_enable_new_threads(void);
int monitor_get_new_thread_info(struct monitor_thread_info* info);

int monitor_mpi_comm_size(void);
int monitor_mpi_comm_rank(void);
void monitor_set_size_rank(int size, int rank);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
