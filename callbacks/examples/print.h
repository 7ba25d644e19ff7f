#ifndef EXAMPLES_PRINT_H
#define EXAMPLES_PRINT_H

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

// Prints to standard error in one write. A callback can run in a signal handler, where fprintf may
// find its lock, or malloc's, already taken.
__attribute__((format(printf, 1, 2))) static inline void print(const char* format, ...) {
  char line[512];
  va_list arguments;
  va_start(arguments, format);
  int size = vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  if (size >= (int)sizeof line) {
    size = sizeof line;
    line[size - 1] = '\n';
  }
  const ssize_t written = write(STDERR_FILENO, line, size);
  (void)written;
}

#endif
