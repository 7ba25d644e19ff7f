#include "tools/monitor-trace/causal/code_map.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "callbacks/trace/format/code_map.hpp"
#include "tools/monitor-trace/reader/symbols/binary_file.hpp"
#include "tools/monitor-trace/reader/symbols/system_header.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::causal {
namespace {

using format::LocationKind;

template <class Values>
void append_bytes(std::string& bytes, const Values& values) {
  bytes.append(reinterpret_cast<const char*>(std::data(values)),
               std::size(values) * sizeof *std::data(values));
}

class MapMaker {
 public:
  explicit MapMaker(const NamedLocations& named) : named_(named) {}

  // In rising order.
  void add_span(uint32_t offset, const std::vector<reader::Frame>& frames) {
    std::vector<uint32_t> members;
    for (const reader::Frame& frame : frames) {
      if (named_.empty() && reader::is_system_header(frame.file)) continue;
      if (!frame.file.empty()) {
        add_member(members, LocationKind::line, frame.file + ':' + std::to_string(frame.line));
      }
      if (frame.named) add_member(members, LocationKind::function, frame.function);
    }
    if (members == previous_) return;
    spans_.push_back(
        {offset, static_cast<uint32_t>(members_.size()), static_cast<uint32_t>(members.size())});
    members_.insert(members_.end(), members.begin(), members.end());
    previous_ = std::move(members);
  }

  std::string bytes(bool lacks_lines) const {
    const format::CodeMapHeader header[] = {{.lacks_lines = lacks_lines,
                                             .locations = static_cast<uint32_t>(locations_.size()),
                                             .spans = static_cast<uint32_t>(spans_.size()),
                                             .members = static_cast<uint32_t>(members_.size()),
                                             .name_bytes = static_cast<uint32_t>(names_.size())}};
    std::string bytes;
    append_bytes(bytes, header);
    append_bytes(bytes, locations_);
    append_bytes(bytes, spans_);
    append_bytes(bytes, members_);
    return bytes + names_;
  }

 private:
  using Key = std::pair<LocationKind, std::string>;

  void add_member(std::vector<uint32_t>& members, LocationKind kind, const std::string& spelling) {
    const auto [entry, is_new] = by_spelling_.try_emplace({kind, spelling});
    if (is_new) entry->second = define(kind, spelling);
    if (const std::optional<uint32_t> index = entry->second) members.push_back(*index);
  }

  std::optional<uint32_t> define(LocationKind kind, const std::string& spelling) {
    const bool is_line = kind == LocationKind::line;
    std::string name = is_line ? std::filesystem::path(spelling).lexically_normal().string()
                               : plain_function_name(spelling);
    if (!named_.empty() && !(is_line ? named_.has_line(name) : named_.has_function(name))) {
      return std::nullopt;
    }
    name.resize(std::min(name.size(), format::max_text_bytes));
    const auto [entry, is_new] = by_name_.try_emplace({kind, name}, locations_.size());
    if (is_new) {
      locations_.push_back({static_cast<uint32_t>(kind), static_cast<uint32_t>(names_.size()),
                            static_cast<uint32_t>(name.size())});
      names_ += name;
    }
    return entry->second;
  }

  const NamedLocations& named_;
  std::map<Key, std::optional<uint32_t>> by_spelling_;
  std::map<Key, uint32_t> by_name_;
  std::vector<format::MappedLocation> locations_;
  std::vector<format::CodeSpan> spans_;
  std::vector<uint32_t> members_, previous_;
  std::string names_;
};

}  // namespace

std::string make_code_map(const reader::Binary& binary, uint64_t piece,
                          const NamedLocations& named) {
  // The program waits, and libc's debug information alone takes a quarter of a second.
  const bool is_system = format::is_system_library(binary.path);
  reader::BinaryFile file(binary, !is_system || named.has_lines());
  if (!file.problem().empty()) throw Failure(binary.path + ' ' + file.problem());
  const uint64_t begin = piece * format::code_piece_size;
  MapMaker maker(named);
  for (const uint64_t offset : file.boundaries(begin, begin + format::code_piece_size)) {
    maker.add_span(offset - begin, file.frames(offset));
  }
  return maker.bytes(!is_system && !file.has_debug_info());
}

}  // namespace lifeline::causal
