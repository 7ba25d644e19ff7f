#include "callbacks/trace/causal/code_maps.hpp"

#include <fcntl.h>
#include <sys/auxv.h>

#include <algorithm>

#include "callbacks/trace/causal/mapper.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/own_descriptors.hpp"
#include "callbacks/trace/recorder/source.hpp"
#include "libmonitor/sys/clock.hpp"

namespace lifeline::causal {
namespace {

using format::CodeMapHeader;
using format::CodeSpan;
using format::MappedLocation;

constinit std::atomic<CodeMap*> newest{nullptr};
constinit bool named = false;
constinit uint64_t in_executable = 0;

bool is_wanted(const trace::Module& module) {
  const std::string_view path = module.load.path;
  if (in_executable >= module.load.begin && in_executable < module.load.end) return true;
  if (!path.starts_with('/') || path.find("/libmonitor.so") != path.npos ||
      path.find("/libmonitor-trace.so") != path.npos) {
    return false;
  }
  return named || !format::is_system_library(path);
}

std::span<const char> map_file(const char* path) {
  std::span<const char> mapped;
  trace::with_own_descriptors([&] {
    const long file = sys::call(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    const long size = sys::call(SYS_lseek, file, 0, SEEK_END);
    const void* const bytes = sys::map(size, PROT_READ, MAP_PRIVATE, static_cast<int>(file));
    sys::call(SYS_close, file);
    if (bytes != nullptr) mapped = {static_cast<const char*>(bytes), static_cast<size_t>(size)};
  });
  return mapped;
}

// Null unless the file is whole and sound.
const CodeMapHeader* read_into(CodeMap& map, std::span<const char> file) {
  if (file.size() < sizeof(CodeMapHeader)) return nullptr;
  const auto* const header = reinterpret_cast<const CodeMapHeader*>(file.data());
  const size_t size = sizeof *header + header->locations * sizeof(MappedLocation) +
                      header->spans * sizeof(CodeSpan) + header->members * sizeof(uint32_t) +
                      header->name_bytes;
  if (header->magic != CodeMapHeader::current_magic || size != file.size()) return nullptr;

  const auto* const mapped = reinterpret_cast<const MappedLocation*>(header + 1);
  const auto* const spans = reinterpret_cast<const CodeSpan*>(mapped + header->locations);
  map.spans = {spans, header->spans};
  map.members = reinterpret_cast<const uint32_t*>(spans + header->spans);
  const auto* const names = reinterpret_cast<const char*>(map.members + header->members);
  for (const CodeSpan& span : map.spans) {
    if (uint64_t{span.first_member} + span.members > header->members) return nullptr;
  }
  for (const uint32_t member : std::span(map.members, header->members)) {
    if (member >= header->locations) return nullptr;
  }

  void* const memory = trace::arena.allocate(header->locations * sizeof(Location));
  if (memory == nullptr) return nullptr;
  map.locations = {static_cast<Location*>(memory), header->locations};
  for (size_t i = 0; i < header->locations; ++i) {
    if (uint64_t{mapped[i].name_at} + mapped[i].name_size > header->name_bytes) return nullptr;
    Location& location = map.locations[i];
    location.kind = static_cast<format::LocationKind>(mapped[i].kind);
    location.name = {names + mapped[i].name_at, mapped[i].name_size};
    location.id = format::location_id(location.kind, location.name);
  }
  return header;
}

void load(CodeMap& map) {
  format::Path text;
  name_code_map(*map.module, map.piece, text);
  const CodeMapHeader* header = read_into(map, map_file(text.c_str()));
  if (header == nullptr) {
    const int64_t begin = sys::now();
    write_code_map(*map.module, map.piece, text);
    const int64_t end = sys::now();
    stalled_ns += end - begin;
    disturbed_until = end + (end - begin);
    header = read_into(map, map_file(text.c_str()));
  }
  map.loaded = header != nullptr;
  if (header != nullptr && header->lacks_lines == 0) return;

  text.resize(0);
  text << map.module->load.path;
  if (header == nullptr) {
    text << " has no experiments: monitor-trace could not be started from the program to read it, "
            "or the file has changed, or the trace folder is full.";
  } else {
    text << " has no debug information, so none of its lines can be tried, and only those "
            "functions that have a symbol. Build it with -g.";
  }
  trace::note(text.view());
}

const CodeMap* map_of(const trace::Module& module, uint64_t piece) {
  CodeMap* first = newest;
  CodeMap* added = nullptr;
  do {
    for (const CodeMap* map = first; map != nullptr; map = map->next) {
      if (map->module == &module && map->piece == piece) return map;
    }
    if (added == nullptr) added = trace::make<CodeMap>();
    if (added == nullptr) return nullptr;
    added->module = &module;
    added->piece = piece;
    added->next = first;
  } while (!newest.compare_exchange_strong(first, added));
  if (is_wanted(module)) load(*added);
  return added;
}

}  // namespace

void configure_code_maps(bool locations_are_named) {
  named = locations_are_named;
  in_executable = getauxval(AT_ENTRY);
}

CodeMap* first_code_map() { return newest; }

LocationsAt locations_at(uint64_t address) {
  const trace::Module* const module = trace::module_at(address);
  if (module == nullptr) return {};
  const uint64_t offset = address - module->load.bias;
  const CodeMap* const map = map_of(*module, offset / format::code_piece_size);
  if (map == nullptr || !map->loaded) return {};
  const auto after = std::partition_point(
      map->spans.begin(), map->spans.end(),
      [&](const CodeSpan& span) { return span.offset <= offset % format::code_piece_size; });
  if (after == map->spans.begin()) return {};
  return {map->locations.data(), {map->members + after[-1].first_member, after[-1].members}};
}

}  // namespace lifeline::causal
