#pragma once

#include <cerrno>

namespace lifeline::sys {

// Puts errno back as it was when the scope began.
class SavedErrno {
 public:
  SavedErrno() = default;
  ~SavedErrno() { errno = saved_; }
  SavedErrno(const SavedErrno&) = delete;
  SavedErrno& operator=(const SavedErrno&) = delete;

 private:
  int saved_ = errno;
};

}  // namespace lifeline::sys
