// many_threads COUNT: runs that many threads in sequence, and prints how much memory and how many
// descriptors the last nine tenths of them added.
#include <dirent.h>
#include <monitor/trace.h>

#include "tests/programs/core/common.h"

static void* annotate(void* argument) {
  MONITOR_TRACE_SCOPE("work");
  return NULL;
}

static long mapped_pages(void) {
  char text[64] = "";
  const int file = open("/proc/self/statm", O_RDONLY);
  read(file, text, sizeof text - 1);
  close(file);
  return atol(text);
}

static long descriptors(void) {
  long count = 0;
  DIR* folder = opendir("/proc/self/fd");
  while (readdir(folder)) ++count;
  closedir(folder);
  return count;
}

int main(int argc, char** argv) {
  const long count = atol(argv[1]);
  for (long i = 0; i < count / 10; ++i) run_thread(annotate, NULL);
  const long open_before = descriptors();
  const long pages_before = mapped_pages();
  for (long i = count / 10; i < count; ++i) run_thread(annotate, NULL);
  PRINT("%ld %ld\n", mapped_pages() - pages_before, descriptors() - open_before);
}
