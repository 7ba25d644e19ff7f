#include "tools/monitor-trace/reader/symbols/symbols.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tools/monitor-trace/reader/symbols/binary_file.hpp"
#include "tools/monitor-trace/reader/symbols/system_header.hpp"

namespace lifeline::reader {
namespace {

Frame bare_address(Code code) {
  Frame frame;
  frame.function = fmt::format("{:#x}", code.offset);
  return frame;
}

}  // namespace

Symbols::Symbols() = default;
Symbols::~Symbols() = default;

uint32_t Symbols::add(const Binary& binary) {
  const std::lock_guard lock(mutex_);
  const std::string version =
      binary.build_id.empty() ? std::to_string(binary.modified_ns) : binary.build_id;
  const auto [entry, is_new] =
      by_identity_.try_emplace(binary.path + '\0' + version, binaries_.size());
  if (is_new) {
    binaries_.push_back(binary);
    files_.emplace_back();
  }
  return entry->second;
}

BinaryFile& Symbols::file(uint32_t binary) const {
  if (!files_[binary]) files_[binary] = std::make_unique<BinaryFile>(binaries_[binary]);
  return *files_[binary];
}

const std::vector<Frame>& Symbols::frames(Code code) const {
  const std::lock_guard lock(mutex_);
  std::vector<Frame>& frames = frames_[code];
  if (frames.empty()) {
    frames = code.binary == Code::no_binary ? std::vector{bare_address(code)}
                                            : file(code.binary).frames(code.offset);
  }
  return frames;
}

Frame Symbols::function(Code code) const {
  if (code.binary == Code::no_binary) return bare_address(code);
  const std::lock_guard lock(mutex_);
  return file(code.binary).function(code.offset);
}

const Frame& Symbols::own_frame(Code code) const {
  const std::vector<Frame>& all = frames(code);
  return *std::find_if(all.begin(), all.end() - 1,
                       [](const Frame& frame) { return !is_system_header(frame.file); });
}

std::string Symbols::variable(Code code) const {
  if (code.binary == Code::no_binary) return {};
  const std::lock_guard lock(mutex_);
  return file(code.binary).variable(code.offset);
}

std::vector<std::string> Symbols::problems() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> problems;
  for (size_t i = 0; i < files_.size(); ++i) {
    if (!files_[i] || files_[i]->problem().empty()) continue;
    problems.push_back(fmt::format("{} {}, so its functions are shown as offsets.",
                                   binaries_[i].path, files_[i]->problem()));
  }
  return problems;
}

}  // namespace lifeline::reader
