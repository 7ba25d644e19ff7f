// A handler of the program jumps out of the core and its callbacks, and the thread is as it was.
#include "../common.h"

#include <monitor/client.h>
#include <setjmp.h>
#include <spawn.h>
#include <sys/stat.h>

static sigjmp_buf back;
static const char* volatile place = "";
static int forks, open_forks, shot_down;
static _Atomic int open_creations;

static void jump(int number) { siglongjmp(back, 1); }

static void pass(const char* here) {
  if (!is(place, here)) return;
  place = "";
  raise(SIGUSR1);
}

void* monitor_thread_pre_create(void) {
  pass("pre_create");
  ++open_creations;
  return NULL;
}

size_t monitor_reset_stacksize(size_t size) {
  pass("reset_stacksize");
  return size;
}

void monitor_thread_post_create(void* data) { --open_creations; }

void* monitor_pre_fork(void) {
  pass("pre_fork");
  ++forks;
  ++open_forks;
  return NULL;
}

void monitor_post_fork(pid_t child, void* data) { --open_forks; }

void monitor_fini_thread(void* data) {
  if (monitor_get_thread_end() != MONITOR_THREAD_SHOT_DOWN) return;
  ++shot_down;
  pass("fini_thread");
}

void monitor_fini_process(int how, void* data) {
  EXPECT(shot_down == 1 && open_forks == 0 && open_creations == 0 && forks == 2);
  PRINT("ok\n");
}

// The child holds posix_spawn up between the two pipes, and meanwhile the signal is sent.
static void* interrupt_spawn(void* spawner) {
  const int first = open("first", O_WRONLY);
  pthread_kill((pthread_t)spawner, SIGUSR1);
  close(open("second", O_WRONLY));
  close(first);
  return NULL;
}

static void spawn_slowly(void) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 10, "first", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 11, "second", O_RDONLY, 0);
  posix_spawn(NULL, "/nonexistent", &actions, NULL, (char*[]){"none", NULL}, environ);
}

static void create(void) { pthread_detach(spawn_thread(idle, NULL)); }
static void start_child(void) {
  const pid_t child = fork();
  if (child == 0) monitor_real_exit(0);
  wait_status(child);
}

static void jump_out_of(const char* where, void (*call)(void)) {
  place = where;
  if (sigsetjmp(back, 1) == 0) {
    call();
    EXPECT(!"the handler has jumped");
  }
  struct monitor_thread_info info;
  int cancellation = -1;
  pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, &cancellation);
  // libc's posix_spawn has turned cancellation off itself.
  EXPECT(cancellation == PTHREAD_CANCEL_ENABLE || call == spawn_slowly);
  EXPECT(monitor_get_new_thread_info(&info) == 1);
}

// Runs fini_thread outside the shootdown's handler, which would keep the program's signals out.
static void meet_shootdown(void) {
  const unsigned long all = ~0UL, ours = 1UL << (SIGUSR1 - 1);
  syscall(SYS_rt_sigprocmask, SIG_BLOCK, &all, NULL, sizeof all);
  syscall(SYS_rt_sigprocmask, SIG_UNBLOCK, &ours, NULL, sizeof ours);
  for (;; usleep(1000)) monitor_unblock_shootdown();
}

static void* jump_about(void* done) {
  monitor_disable_new_threads();
  const pthread_t helper = spawn_thread(interrupt_spawn, (void*)pthread_self());
  monitor_enable_new_threads();
  jump_out_of("", spawn_slowly);
  pthread_join(helper, NULL);
  jump_out_of("pre_fork", start_child);
  jump_out_of("pre_create", create);
  jump_out_of("reset_stacksize", create);
  start_child();
  monitor_block_shootdown();
  sem_post(done);
  jump_out_of("fini_thread", meet_shootdown);
  for (;;) pause();
}

int main(void) {
  EXPECT(mkfifo("first", 0600) == 0 && mkfifo("second", 0600) == 0);
  handle(SIGUSR1, jump, 0);
  spawn_and_await(jump_about);
}
