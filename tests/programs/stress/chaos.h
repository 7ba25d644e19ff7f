// What the random program and its test share.
#pragma once

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <signal.h>

// Counted by all of a program's processes together, in a shared file.
struct tally {
  long regions_begun;  // counted before the annotation
  long regions_done;   // and after it
  long threads;        // workers that have recorded something
  long images;         // the same for processes, anew after each exec
};

// SIGKILL is last, since only the tracer makes a promise about it.
enum ending {
  by_last_thread,
  by_exit,
  by_raw_exit,
  by_quick_exit,
  by_errx,
  by_abort,
  by_fault,
  by_sigterm,
  by_sigkill,
  ending_count
};

// As from waitpid, without the flag for a core dump.
static inline int status_after(int ending) {
  const int signals[] = {SIGABRT, SIGSEGV, SIGTERM, SIGKILL};
  return ending < by_abort ? ending << 8 : signals[ending - by_abort];
}
