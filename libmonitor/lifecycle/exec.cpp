#include "libmonitor/lifecycle/exec.hpp"

#include <alloca.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstdlib>
#include <cstring>

#include "libmonitor/sys/saved_errno.hpp"

namespace lifeline::core {
namespace {

// The buffer is only as large as the path: this may run on a small signal stack.
[[gnu::noinline]] bool is_runnable_in(const char* folder, size_t folder_size, const char* name) {
  const size_t name_size = strlen(name) + 1;
  if (folder_size + name_size >= PATH_MAX) return false;
  auto* path = static_cast<char*>(alloca(folder_size + 1 + name_size));
  auto* end = static_cast<char*>(mempcpy(path, folder, folder_size));
  if (folder_size > 0) *end++ = '/';
  memcpy(end, name, name_size);
  return is_runnable(AT_FDCWD, path, 0);
}

}  // namespace

bool is_runnable(int folder, const char* path, int flags) {
  const sys::SavedErrno saved;
  struct stat status {};
  if (sys::call(SYS_newfstatat, folder, path, &status, flags) != 0 || !S_ISREG(status.st_mode) ||
      (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) == 0) {
    return false;
  }
  // Any other error only says that the kernel cannot answer this question.
  return faccessat(folder, path, X_OK, flags | AT_EACCESS) == 0 || errno != EACCES;
}

bool is_runnable_on_path(const char* name) {
  if (strchr(name, '/') != nullptr) return is_runnable(AT_FDCWD, name, 0);
  const char* folder = getenv("PATH");
  if (folder == nullptr) folder = "/bin:/usr/bin";
  for (;;) {
    const char* end = strchrnul(folder, ':');
    if (is_runnable_in(folder, end - folder, name)) return true;
    if (*end == '\0') return false;
    folder = end + 1;
  }
}

}  // namespace lifeline::core
