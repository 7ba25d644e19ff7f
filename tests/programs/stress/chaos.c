// chaos SEED ENDING TALLY_FILE [DEPTH]: a random program. Its threads start, cancel, fork, exec,
// signal, lock, load a library and annotate; then it ends in the given way, often while they still
// run. It prints only when something does not behave as POSIX says.
#include "tests/programs/stress/chaos.h"

#include <dlfcn.h>
#include <err.h>
#include <monitor/trace.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>

#include "tests/programs/core/common.h"

enum { deepest = 2, most_workers = 4 };

static struct tally* tally;
static char *self, *tally_path;
static int depth;
static pthread_mutex_t shared_lock = PTHREAD_MUTEX_INITIALIZER;
// Bare, too, a child that was forked in the middle of a dlopen cannot use the loader.
static pthread_mutex_t loader_lock = PTHREAD_MUTEX_INITIALIZER;

// Nor can one that was forked in the middle of an exit use libc's list of exit handlers.
static _Atomic int exiting;

static int below(unsigned* seed, int limit) { return rand_r(seed) % limit; }
static void add(long* counter) { __atomic_add_fetch(counter, 1, __ATOMIC_SEQ_CST); }
static void live(unsigned seed, int ending) __attribute__((noreturn));
static void* work(void* seed);

static void region(void) {
  add(&tally->regions_begun);
  MONITOR_TRACE_BEGIN("work");
  MONITOR_TRACE_END("work");
  add(&tally->regions_done);
}

static void on_signal(int number) { region(); }

struct arguments {
  char seed[16], ending[16], depth[16];
  char* vector[6];
};

static char** arguments_for(struct arguments* made, unsigned seed, int ending) {
  snprintf(made->seed, sizeof made->seed, "%u", seed);
  snprintf(made->ending, sizeof made->ending, "%d", ending);
  snprintf(made->depth, sizeof made->depth, "%d", depth + 1);
  char* vector[] = {self, made->seed, made->ending, tally_path, made->depth, NULL};
  return memcpy(made->vector, vector, sizeof vector);
}

static pid_t vfork_and_exec(char** vector) {
  const pid_t child = vfork();
  if (child == 0) _exit(execv(self, vector));
  return child;
}

static void run_child(unsigned* seed) {
  const int ending = below(seed, ending_count - 1);
  const int way = below(seed, 3);
  struct arguments arguments;
  char** vector = arguments_for(&arguments, rand_r(seed), ending);
  pid_t child = -1;
  if (way == 0) child = vfork_and_exec(vector);
  if (way == 1) posix_spawn(&child, self, NULL, NULL, vector, environ);
  if (way == 2) {
    pthread_mutex_lock(&loader_lock);
    child = fork();
    pthread_mutex_unlock(&loader_lock);
  }
  if (child == 0 && exiting) _exit(execv(self, vector));
  if (child == 0) {
    ++depth;
    pthread_mutex_init(&shared_lock, NULL);
    live(rand_r(seed), ending);
  }
  // The kernel refuses new children while another thread execs.
  if (child > 0) EXPECT((wait_status(child) & ~WCOREFLAG) == status_after(ending));
}

static void* work_until_cancelled(void* argument) {
  for (;; usleep(100)) region();
}

static void start_thread(unsigned* seed) {
  const int way = below(seed, 3);
  pthread_t thread;
  void* result = NULL;
  if (pthread_create(&thread, NULL, way == 0 ? work_until_cancelled : idle, NULL) != 0) return;
  if (way == 0) pthread_cancel(thread);
  way == 1 ? pthread_detach(thread) : pthread_join(thread, &result);
  EXPECT(result == (way == 0 ? PTHREAD_CANCELED : NULL));
}

static void use_library(void) {
  pthread_mutex_lock(&loader_lock);
  void* library = dlopen("libchaos-plugin.so", RTLD_NOW);
  EXPECT(library != NULL);
  ((void (*)(void (*)(void)))dlsym(library, "call_back"))(region);
  dlclose(library);
  pthread_mutex_unlock(&loader_lock);
}

static void wait_undisturbed(void) {
  const sigset_t ours = set_of(SIGURG);
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &ours, &before);
  errno = 0;
  EXPECT(usleep(200) == 0 && poll(NULL, 0, 1) == 0 && errno == 0);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void act(unsigned* seed) {
  const int choice = below(seed, 40);
  if (choice < 12) {
    for (int left = below(seed, choice == 0 ? 30000 : 300); left > 0; --left) region();
  } else if (choice < 18) {
    start_thread(seed);
  } else if (choice < 24) {
    pthread_mutex_lock(&shared_lock);
    region();
    sched_yield();
    pthread_mutex_unlock(&shared_lock);
  } else if (choice < 30) {
    choice % 2 ? raise(SIGURG) : kill(getpid(), SIGURG);
  } else if (choice < 34) {
    wait_undisturbed();
  } else if (choice < 37) {
    use_library();
  } else if (choice < 38) {
    // The tally's file is executable, but no program.
    EXPECT(execl(tally_path, "tally", NULL) == -1);
  } else if (depth < deepest) {
    run_child(seed);
  }
}

static void* work(void* seed_argument) {
  unsigned seed = (unsigned)(long)seed_argument;
  region();
  add(&tally->threads);
  for (int left = below(&seed, 10); left > 0; --left) act(&seed);
  if (below(&seed, 4) == 0) pthread_exit(NULL);
  return NULL;
}

static unsigned next_image_seed;

static void* end(void* ending_argument) {
  const int ending = (int)(long)ending_argument;
  struct arguments arguments;
  if (next_image_seed != 0) execv(self, arguments_for(&arguments, next_image_seed, ending));
  const int status = status_after(ending);
  exiting = ending == by_exit || ending == by_quick_exit || ending == by_errx;
  if (ending == by_exit) exit(WEXITSTATUS(status));
  if (ending == by_raw_exit) _exit(WEXITSTATUS(status));
  if (ending == by_quick_exit) quick_exit(WEXITSTATUS(status));
  if (ending == by_errx) errx(WEXITSTATUS(status), "the end");
  if (ending == by_abort) abort();
  if (ending == by_fault) *(volatile char*)"read-only" = 0;
  if (ending == by_sigterm || ending == by_sigkill) raise(status);
  pthread_exit(NULL);
}

static void live(unsigned seed, int ending) {
  region();
  add(&tally->images);
  pthread_t workers[most_workers];
  const int count = below(&seed, most_workers + 1);
  for (int i = 0; i < count; ++i) workers[i] = spawn_thread(work, (void*)(long)rand_r(&seed));
  for (int left = below(&seed, 6); left > 0; --left) act(&seed);
  for (int i = below(&seed, 2) ? count : 0; i > 0; --i) pthread_join(workers[i - 1], NULL);
  next_image_seed = depth < deepest && below(&seed, 6) == 0 ? rand_r(&seed) | 1 : 0;
  if (below(&seed, 2)) run_thread(end, (void*)(long)ending);
  end((void*)(long)ending);
  abort();
}

int main(int argc, char** argv) {
  self = argv[0];
  tally_path = argv[3];
  depth = argc > 4 ? atoi(argv[4]) : 0;
  const int file = open(tally_path, O_RDWR);
  tally = mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  EXPECT(tally != MAP_FAILED);
  close(file);
  // libc loads its unwinder at the first pthread_exit, which must not coincide with a fork.
  pthread_t first = spawn_thread(work_until_cancelled, NULL);
  pthread_cancel(first);
  pthread_join(first, NULL);
  handle(SIGURG, on_signal, SA_RESTART);
  live((unsigned)strtoul(argv[1], NULL, 10), atoi(argv[2]));
}
