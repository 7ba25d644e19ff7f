#include "tools/monitor-trace/export/output/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <utility>

#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::exports {

OutputFile::OutputFile(const Destination& destination, const std::string& suffix)
    : name_(destination.final_path(suffix)) {
  const std::string path = destination.path(suffix);
  if (path == standard_output) name_ = "to standard output";
  descriptor_ = path == standard_output ? dup(STDOUT_FILENO)
                                        : open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void OutputFile::append(std::string_view bytes) {
  const std::lock_guard lock(mutex_);
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0) fail();
    bytes.remove_prefix(written);
  }
}

void OutputFile::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) fail();
}

void OutputFile::fail() const {
  throw Failure(fmt::format("cannot write {}: {}", name_, std::strerror(errno)));
}

}  // namespace lifeline::exports
