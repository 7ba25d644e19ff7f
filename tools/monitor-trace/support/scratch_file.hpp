#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>

namespace lifeline {

// A nameless file in TMPDIR for what does not fit in memory, made when it is first written.
class ScratchFile {
 public:
  ScratchFile() = default;
  ScratchFile(const ScratchFile&) = delete;
  ~ScratchFile();

  // Returns where the bytes went. Any thread may call. Throws Failure.
  uint64_t append(const void* data, size_t bytes);
  void read(uint64_t offset, void* out, size_t bytes) const;

 private:
  std::mutex mutex_;
  int descriptor_ = -1;
  uint64_t size_ = 0;
};

}  // namespace lifeline
