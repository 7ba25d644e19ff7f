// A code map tells a process under causal profiling which functions and lines an address belongs
// to. The analyzer writes one for each piece of a binary that gets a sample, and the trace folder
// keeps it for later runs. The file is a header, then each of its arrays in the header's order.
#pragma once

#include <cstdint>
#include <string_view>

#include "callbacks/trace/format/records/causal.hpp"

namespace lifeline::format {

inline constexpr std::string_view code_map_folder = "code-maps";
inline constexpr char code_map_command[] = "map-code";

// A large binary is mapped only where it runs, and no piece takes long.
inline constexpr uint64_t code_piece_size = 256 << 10;

constexpr bool is_system_library(std::string_view path) {
  return path.find(".so") != path.npos &&
         (path.starts_with("/lib/") || path.starts_with("/lib64/") ||
          path.starts_with("/usr/lib/") || path.starts_with("/usr/lib64/"));
}

struct CodeMapHeader {
  static constexpr uint32_t current_magic = 0x3170'616d;

  uint32_t magic = current_magic;
  uint32_t lacks_lines = 0;  // Debug information was wanted, and there is none.
  uint32_t locations = 0, spans = 0, members = 0, name_bytes = 0;
};

struct MappedLocation {
  uint32_t kind;  // A LocationKind.
  uint32_t name_at, name_size;
};

// The code from `offset` in the piece up to the next span. Its members, which are 32-bit indexes of
// locations, go from the innermost inlined line and function outwards.
struct CodeSpan {
  uint32_t offset;
  uint32_t first_member, members;
};

// FNV-1a. `hash` continues an earlier one.
constexpr uint64_t hash_text(std::string_view text, uint64_t hash = 0xcbf2'9ce4'8422'2325) {
  for (const char c : text) hash = (hash ^ static_cast<uint8_t>(c)) * 0x100'0000'01b3;
  return hash;
}

// The same in every binary and run. It is never 0, and fits an option's number.
constexpr uint64_t location_id(LocationKind kind, std::string_view name) {
  return (hash_text(name) >> 16 << 2 | static_cast<uint64_t>(kind) << 1) + 1;
}

}  // namespace lifeline::format
