#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "tools/monitor-trace/reader/code.hpp"

namespace lifeline::reader {

class BinaryFile;

// Names for the places in a run's binaries. Each file is opened when it is first asked about, and
// each answer is kept. Any thread may call; references stay valid.
class Symbols {
 public:
  Symbols();
  ~Symbols();

  // The index that Code uses. Equal binaries of different processes share it.
  uint32_t add(const Binary& binary);
  const std::vector<Binary>& binaries() const { return binaries_; }

  // What runs at `code`: the innermost inlined call first, the real function last. Never empty.
  const std::vector<Frame>& frames(Code code) const;

  // The function that holds `code`, at the line where it begins.
  Frame function(Code code) const;

  // The innermost of frames(code) that is not in a system header: the program's own line that took
  // a lock, rather than one in <mutex>.
  const Frame& own_frame(Code code) const;

  // The variable that holds `code`, as "table+64", or nothing.
  std::string variable(Code code) const;

  // One sentence for each binary that was asked about and could not be trusted.
  std::vector<std::string> problems() const;

 private:
  BinaryFile& file(uint32_t binary) const;

  std::vector<Binary> binaries_;
  std::unordered_map<std::string, uint32_t> by_identity_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<BinaryFile>> files_;
  mutable std::unordered_map<Code, std::vector<Frame>> frames_;
};

}  // namespace lifeline::reader
