#include "tools/monitor-trace/export/formats.hpp"

namespace lifeline::exports {

std::span<const Format> formats() {
  static constexpr Format table[] = {
      {"jsonl", ".jsonl", "every record as a line of JSON", write_jsonl, Shape::file, true},
  };
  return table;
}

}  // namespace lifeline::exports
