#include "tools/monitor-trace/reader/symbols/binary_file.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <cstring>
#include <tuple>

#include "tools/monitor-trace/reader/symbols/demangle.hpp"
#include "tools/monitor-trace/reader/symbols/function_starts.hpp"

namespace lifeline::reader {
namespace {

constexpr Dwfl_Callbacks callbacks = {.find_elf = dwfl_build_id_find_elf,
                                      .find_debuginfo = dwfl_standard_find_debuginfo,
                                      .section_address = dwfl_offline_section_address,
                                      .debuginfo_path = nullptr};

std::string build_id(Dwfl_Module* module) {
  GElf_Addr address = 0;
  dwfl_module_getelf(module, &address);
  const unsigned char* bits = nullptr;
  const int size = dwfl_module_build_id(module, &bits, &address);
  std::string text;
  for (int i = 0; i < size; ++i) text += fmt::format("{:02x}", bits[i]);
  return text;
}

bool is_same_file(const Binary& binary, Dwfl_Module* module, const struct stat& status) {
  if (!binary.build_id.empty()) return build_id(module) == binary.build_id;
  const uint64_t modified_ns = status.st_mtim.tv_sec * 1'000'000'000ULL + status.st_mtim.tv_nsec;
  return static_cast<uint64_t>(status.st_size) == binary.size && modified_ns == binary.modified_ns;
}

}  // namespace

BinaryFile::BinaryFile(const Binary& binary, bool with_debug_info) : name_(binary.name()) {
  // The vDSO has no file, and nobody can remedy that.
  if (binary.path.find('/') == std::string::npos) return;
  problem_ = open(binary);
  if (!problem_.empty()) return;
  index_symbols();
  GElf_Addr bias = 0;
  function_starts_ = function_starts(dwfl_module_getelf(module_, &bias));
  if (!with_debug_info) return;
  if (Dwarf* dwarf = dwfl_module_getdwarf(module_, &debug_bias_)) debug_info_.emplace(dwarf);
}

std::string BinaryFile::open(const Binary& binary) {
  struct stat status {};
  if (stat(binary.path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return "is gone";
  session_.reset(dwfl_begin(&callbacks));
  module_ = dwfl_report_elf(session_.get(), name_.c_str(), binary.path.c_str(), -1, 0, true);
  dwfl_report_end(session_.get(), nullptr, nullptr);
  if (module_ == nullptr) return fmt::format("cannot be read ({})", dwfl_errmsg(-1));
  if (!is_same_file(binary, module_, status)) return "has been rebuilt since the run";
  return {};
}

void BinaryFile::index_symbols() {
  const int count = dwfl_module_getsymtab(module_);
  for (int i = 1; i < count; ++i) {
    GElf_Sym symbol;
    GElf_Addr address = 0;
    GElf_Word section = SHN_UNDEF;
    const char* name =
        dwfl_module_getsym_info(module_, i, &symbol, &address, &section, nullptr, nullptr);
    if (name == nullptr || *name == '\0' || section == SHN_UNDEF) continue;
    const int type = GELF_ST_TYPE(symbol.st_info);
    if (type != STT_FUNC && type != STT_GNU_IFUNC && type != STT_OBJECT) continue;
    symbols_.add(address, address + std::max<uint64_t>(symbol.st_size, 1),
                 {name, GELF_ST_BIND(symbol.st_info) != STB_LOCAL});
  }
  // Among aliases, the one that programmers write: `read` rather than `__libc_read`.
  const auto oddness = [](const Symbol& symbol) {
    return std::tuple(!symbol.global, std::strspn(symbol.name, "_"), std::strlen(symbol.name));
  };
  symbols_.sort([&](const Symbol& a, const Symbol& b) { return oddness(a) < oddness(b); });
}

std::vector<Frame> BinaryFile::frames(uint64_t offset) {
  std::vector<Frame> frames;
  if (debug_info_) frames = debug_info_->frames(offset - debug_bias_);
  if (frames.empty()) frames.emplace_back();
  // The symbol has the scope and parameters that DWARF leaves out of a static function's name.
  if (const auto* symbol = symbols_.find(offset)) {
    frames.back().function = demangle(symbol->value.name);
    frames.back().named = true;
  }
  for (Frame& frame : frames) {
    if (!frame.named) frame.function = fmt::format("{}+{:#x}", name_, offset);
  }
  return frames;
}

Frame BinaryFile::function(uint64_t offset) {
  if (const auto* symbol = symbols_.find(offset)) return frames(symbol->begin).back();
  const auto after = std::upper_bound(function_starts_.begin(), function_starts_.end(), offset);
  // Code without an unwind table must not take the name of the function before it.
  const bool has_start = after != function_starts_.begin() && symbols_.find(after[-1]) == nullptr;
  return frames(has_start ? after[-1] : offset).back();
}

std::vector<uint64_t> BinaryFile::boundaries(uint64_t begin, uint64_t end) {
  std::vector<uint64_t> offsets{begin};
  symbols_.for_each_in(begin, end, [&](const auto& symbol) {
    offsets.insert(offsets.end(), {symbol.begin, symbol.end});
  });
  if (debug_info_) {
    const uint64_t first = std::max(begin, debug_bias_) - debug_bias_;
    for (const uint64_t address : debug_info_->line_starts(first, end - debug_bias_)) {
      offsets.push_back(address + debug_bias_);
    }
  }
  std::erase_if(offsets, [&](uint64_t offset) { return offset < begin || offset >= end; });
  std::sort(offsets.begin(), offsets.end());
  offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
  return offsets;
}

std::string BinaryFile::variable(uint64_t offset) {
  const auto* symbol = symbols_.find(offset);
  if (symbol == nullptr) return {};
  const std::string name = demangle(symbol->value.name);
  return offset == symbol->begin ? name : fmt::format("{}+{}", name, offset - symbol->begin);
}

}  // namespace lifeline::reader
