/* Any number of clients in one process. A client fills in a table and registers it:
 *
 *   static const struct monitor_client table = {
 *       .version = MONITOR_CLIENT_VERSION, .name = "hello", .init_process = say_hello};
 *   MONITOR_CLIENT(hello, table);
 *
 * Callbacks mean what their namesakes in monitor.h mean, and each client gets its own data back.
 * Those that begin something run in load order, those that end something in reverse. They can be
 * due before the client's constructors have run, so the table must be constant. */
#ifndef MONITOR_CLIENT_H
#define MONITOR_CLIENT_H

#include <monitor.h>

/* Later versions only add members at the table's end. */
#define MONITOR_CLIENT_VERSION 1

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

struct monitor_client {
  unsigned version;
  const char* name;
  /* Bytes that the core keeps for this client with each thread: see monitor_thread_storage. */
  size_t thread_storage_size;

  void (*init_library)(void);
  void (*fini_library)(void);
  void (*start_main_init)(void);
  void* (*init_process)(int* argc, char** argv, void* data);
  void (*at_main)(void);
  void (*begin_process_exit)(int how);
  void (*fini_process)(int how, void* data);
  void* (*pre_fork)(void);
  void (*post_fork)(pid_t child, void* data);
  void (*init_thread_support)(void);
  void* (*thread_pre_create)(void);
  size_t (*reset_stacksize)(size_t old_size);
  void (*thread_post_create)(void* data);
  void* (*init_thread)(int number, void* data);
  void (*fini_thread)(void* data);
  void (*pre_dlopen)(const char* path, int flags);
  void (*dlopen)(const char* path, int flags, void* handle);
  void (*dlclose)(void* handle);
  void (*post_dlclose)(void* handle, int result);
  void (*mpi_pre_init)(void);
  void (*init_mpi)(int* argc, char*** argv);
  void (*fini_mpi)(void);
  void (*mpi_post_fini)(void);
};

/* The client's init_process result, or null. */
void* monitor_process_data(const struct monitor_client* client);

/* The client's init_thread result on this thread (init_process's on main), or null. */
void* monitor_thread_data(const struct monitor_client* client);

/* The client's thread_storage_size bytes for this thread, or null on an unmonitored one. They are
 * aligned to 64, zero when the thread starts, and never move. */
void* monitor_thread_storage(const struct monitor_client* client);

/* Monitors the calling thread, which started behind the core's back: init_thread runs now, with
 * null data, and fini_thread when it ends. Returns 0 if the thread is monitored on return, and -1
 * if it is ignored, has had its fini_thread, or is outside init_process .. fini_process. */
int monitor_adopt_thread(void);

/* In thread_post_create: 0 if the thread was created and is monitored, else an errno value. */
int monitor_get_create_error(void);

enum monitor_thread_end {
  MONITOR_THREAD_RETURNED = 1,
  MONITOR_THREAD_EXITED, /* pthread_exit or thrd_exit */
  MONITOR_THREAD_CANCELLED,
  MONITOR_THREAD_SHOT_DOWN,    /* the process is ending; assume that this is a signal handler */
  MONITOR_THREAD_ENDED_PROCESS /* this thread is the one that ends it */
};

/* In fini_thread: why it runs. */
enum monitor_thread_end monitor_get_thread_end(void);

struct monitor_exit_info {
  int how;          /* a MONITOR_EXIT_ value */
  int code;         /* the exit status or the signal */
  const char* path; /* for an exec, the file as the program named it; else null */
};

/* From begin_process_exit on: fills in how the process ends and returns 0. Before, returns 1. */
int monitor_get_exit_info(struct monitor_exit_info* info);

/* The definition of a function that follows, in load order, the object which holds the address
 * `after`; or null. `version` is a symbol version, or null for the default one. Unlike dlsym it
 * does not allocate, leaves dlerror alone, cannot wait for a library's constructor, and also
 * searches libraries opened with RTLD_LOCAL. */
void* monitor_next_function(const void* after, const char* name, const char* version);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

/* The core finds clients through an ELF note, which it can read before any constructor has run.
 * The note holds the distance to a pointer to the table. */
#define MONITOR_NOTE_NAME "Lifeline"
#define MONITOR_NOTE_CLIENT 1
#define MONITOR_NOTE_CORE 2

/* clang-format off */
#define MONITOR_STRING_(text) #text
#define MONITOR_NOTE_(section, type, word)                  \
  __asm__(".pushsection " section ", \"a\", %note\n"        \
          ".balign 4\n"                                     \
          ".long 9, 4, " MONITOR_STRING_(type) "\n"         \
          ".asciz \"" MONITOR_NOTE_NAME "\"\n"              \
          ".balign 4\n"                                     \
          ".long " word "\n"                                \
          ".popsection")
/* clang-format on */

/* Registers `table` under `id`, an identifier that is unique in its library or program. */
#define MONITOR_CLIENT(id, table)                                                              \
  extern const struct monitor_client* const monitor_client_##id __asm__("monitor_client_" #id) \
      __attribute__((visibility("hidden")));                                                   \
  __attribute__((used)) const struct monitor_client* const monitor_client_##id = &(table);     \
  MONITOR_NOTE_(".note.lifeline.client", MONITOR_NOTE_CLIENT, "monitor_client_" #id " - .")

#endif
