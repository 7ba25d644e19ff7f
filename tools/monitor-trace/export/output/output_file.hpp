#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "tools/monitor-trace/export/output/destination.hpp"

namespace lifeline::exports {

// One file of an export. Every function throws Failure if the file cannot be written.
class OutputFile {
 public:
  explicit OutputFile(const Destination& destination, const std::string& suffix = "");
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();

  // Any thread may call; the bytes stay together.
  void append(std::string_view bytes);

  // A network file system may report a full disk only here.
  void close();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  int descriptor_;
  std::mutex mutex_;
};

}  // namespace lifeline::exports
