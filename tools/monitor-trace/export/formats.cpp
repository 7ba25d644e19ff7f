#include "tools/monitor-trace/export/formats.hpp"

namespace lifeline::exports {

std::span<const Format> formats() {
  static constexpr Format table[] = {
      {"html", ".html", "the report and a timeline as one page for a browser", write_html,
       Shape::file, false, nullptr, "htm"},
      {"perfetto", ".pftrace", "a timeline for ui.perfetto.dev", write_perfetto, Shape::file, false,
       nullptr, "perfetto-trace"},
      {"paraver", ".prv", "NAME.prv, NAME.pcf and NAME.row for Paraver", write_paraver,
       Shape::paraver},
      {"otf2", ".otf2", "an archive for Vampir and other OTF2 readers", write_otf2, Shape::otf2},
      {"folded", ".folded", "sampled call paths for flame graph tools", write_folded, Shape::file,
       true, looks_folded},
      {"coz", ".coz", "the experiments of causal runs, for the Coz viewer", write_coz, Shape::file,
       true},
      {"jsonl", ".jsonl", "every record as a line of JSON", write_jsonl, Shape::file, true},
  };
  return table;
}

}  // namespace lifeline::exports
