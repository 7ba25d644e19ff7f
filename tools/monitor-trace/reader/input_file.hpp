#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <string>

namespace lifeline::reader {

// A file read by position. It is not mapped: a mapping would count against the reader's memory,
// and would fault if the file were cut short meanwhile.
class InputFile {
 public:
  explicit InputFile(const std::string& path)
      : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)),
        error_(descriptor_ < 0 ? errno : 0) {}
  InputFile(const InputFile&) = delete;
  ~InputFile() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  // Why it could not be opened, or 0.
  int error() const { return error_; }

  uint64_t size() const {
    struct stat status {};
    return fstat(descriptor_, &status) == 0 ? status.st_size : 0;
  }

  // How many of the bytes were there.
  size_t read(uint64_t offset, void* out, size_t bytes) const {
    size_t done = 0;
    while (done < bytes) {
      const ssize_t got = pread(descriptor_, static_cast<char*>(out) + done, bytes - done,
                                static_cast<off_t>(offset + done));
      if (got <= 0) break;
      done += got;
    }
    return done;
  }

  template <class Object>
  bool read(uint64_t offset, Object& object) const {
    return read(offset, &object, sizeof object) == sizeof object;
  }

 private:
  int descriptor_;
  int error_;
};

}  // namespace lifeline::reader
