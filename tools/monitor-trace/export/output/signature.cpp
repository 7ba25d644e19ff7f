#include "tools/monitor-trace/export/output/signature.hpp"

#include <string>

#include "tools/monitor-trace/reader/input_file.hpp"

namespace lifeline::exports {

bool is_earlier_export(const std::filesystem::path& file, Recognizer recognizes) {
  const reader::InputFile input(file);
  const auto part = [&](uint64_t offset, size_t size) {
    std::string bytes(size, '\0');
    bytes.resize(input.read(offset, bytes.data(), size));
    return bytes;
  };
  const auto is_signed_at = [&](uint64_t offset, size_t size) {
    return part(offset, size).find(signature) != std::string::npos;
  };
  const size_t near_start = 256;
  const size_t near_end = std::min<uint64_t>(signature.size() + 1, input.size());
  return is_signed_at(0, near_start) || is_signed_at(input.size() - near_end, near_end) ||
         (recognizes != nullptr && recognizes(part(0, 1 << 16)));
}

}  // namespace lifeline::exports
