// One page that needs nothing else. The trace's texts reach it only as JSON, and its script puts
// them on the page only as text.

#include <nlohmann/json.hpp>

#include "tools/monitor-trace/export/formats.hpp"
#include "tools/monitor-trace/export/html/page_data.hpp"
#include "tools/monitor-trace/export/output/sink.hpp"

namespace lifeline::exports {

// Made from the files in page/ by `embed`.
extern const std::string_view page_markup, page_style, page_script;

namespace {

// With no "<" in it, nothing can end its script element.
std::string data_of(const Request& request) {
  const std::string json =
      report::json_text({{"timeline", html::timeline_data(request)},
                         {"flame", html::flame_data(request)},
                         {"report", html::report_data(report::Report(request.input))}});
  std::string safe;
  for (const char c : json) c == '<' ? safe += "\\u003c" : safe += c;
  return safe;
}

}  // namespace

void write_html(const Request& request) {
  const std::string data = data_of(request);
  const std::pair<std::string_view, std::string_view> blanks[] = {{"@SIGNATURE@", signature},
                                                                  {"@STYLE@", page_style},
                                                                  {"@DATA@", data},
                                                                  {"@SCRIPT@", page_script}};
  write_file(request.destination, "", [&](Sink& out) {
    std::string_view rest = page_markup;
    for (const auto& [blank, filling] : blanks) {
      const size_t at = rest.find(blank);
      out.add(rest.substr(0, at), filling);
      rest.remove_prefix(at + blank.size());
    }
    out.add(rest);
  });
}

}  // namespace lifeline::exports
