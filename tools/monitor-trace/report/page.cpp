#include "tools/monitor-trace/report/page.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "tools/monitor-trace/report/json_text.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

constexpr std::string_view gutter = "  ";
constexpr size_t least_text_width = 24;

bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

size_t width_of(std::string_view text) {
  return std::count_if(text.begin(), text.end(), starts_character);
}

size_t bytes_of_first(std::string_view text, size_t characters) {
  size_t at = 0;
  while (at < text.size() && (!starts_character(text[at]) || characters-- != 0)) ++at;
  return at;
}

// Keeps both ends: a name's last part is often the source line.
std::string shortened(std::string_view text, size_t width) {
  const size_t have = width_of(text);
  if (have <= width) return std::string(text);
  const size_t tail = (width - 3) * 2 / 5, head = width - 3 - tail;
  return fmt::format("{}...{}", text.substr(0, bytes_of_first(text, head)),
                     text.substr(bytes_of_first(text, have - tail)));
}

// 0 for a column to leave out. The widest text columns give way until the table fits.
std::vector<size_t> column_widths(const Table& table, size_t page_width) {
  std::vector<size_t> widths(table.columns.size());
  size_t total = 0;
  for (size_t i = 0; i < widths.size(); ++i) {
    for (const auto& row : table.rows) widths[i] = std::max(widths[i], width_of(row[i]));
    if (widths[i] != 0)
      total += gutter.size() + (widths[i] = std::max(widths[i], width_of(table.columns[i].title)));
  }
  for (; total > page_width; --total) {
    size_t* widest = nullptr;
    for (size_t i = 0; i < widths.size(); ++i) {
      if (table.columns[i].is_text && widths[i] > (widest ? *widest : least_text_width))
        widest = &widths[i];
    }
    if (widest == nullptr) break;
    --*widest;
  }
  return widths;
}

}  // namespace

std::string printable(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~'; };
  if (std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  const std::string quoted = json_string(text);
  std::string result;
  for (size_t i = 1; i + 1 < quoted.size(); ++i) {
    const auto byte = static_cast<unsigned char>(quoted[i]),
               next = static_cast<unsigned char>(quoted[i + 1]);
    if (byte == '\\' && (next == '"' || next == '\\')) {
      result += quoted[++i];
    } else if (byte == 0x7f || (byte == 0xc2 && next < 0xa0)) {  // controls that JSON lets through
      result += fmt::format("\\u{:04x}", static_cast<unsigned char>(quoted[i += byte != 0x7f]));
    } else {
      result += quoted[i];
    }
  }
  return result;
}

Page::Style Page::style_for_output(size_t rows) {
  Style style{.rows = rows};
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0) return style;
  if (window.ws_col != 0) style.width = std::clamp<size_t>(window.ws_col, 60, 160);
  const char* terminal = std::getenv("TERM");
  style.bold = std::getenv("NO_COLOR") == nullptr && terminal != nullptr &&
               std::string_view(terminal) != "dumb";
  return style;
}

void Page::heading(std::string_view title, std::string_view remark) {
  text_ += '\n' + (style_.bold ? "\033[1m" + printable(title) + "\033[0m" : printable(title));
  text_ += remark.empty() ? "\n" : " (" + printable(remark) + ")\n";
}

void Page::paragraph(std::string_view text, std::string_view lead) {
  const std::string all = printable(text);
  const size_t room = std::min<size_t>(style_.width, 100) - lead.size();
  text_ += lead;
  for (std::string_view rest = all; !rest.empty();) {
    size_t end = bytes_of_first(rest, room);
    if (end < rest.size()) {
      end = rest.rfind(' ', end);
      // A number stays with its unit.
      if (end != std::string_view::npos && end > room / 2 &&
          std::isdigit(static_cast<unsigned char>(rest[end - 1])) != 0) {
        end = std::min(end, rest.rfind(' ', end - 1));
      }
      if (end == std::string_view::npos) end = std::min(rest.find(' '), rest.size());
    }
    text_ += rest.substr(0, end);
    rest.remove_prefix(std::min(end + 1, rest.size()));
    if (!rest.empty()) text_ += '\n' + std::string(lead.size(), ' ');
  }
  text_ += '\n';
}

void Page::line(std::string_view text) { text_ += printable(text) + '\n'; }

void Page::table(Table table) {
  if (table.rows.empty()) return;
  for (auto& row : table.rows) {
    row.resize(table.columns.size());
    for (std::string& cell : row) cell = printable(cell);
  }
  const std::vector<size_t> widths = column_widths(table, style_.width);
  std::vector<std::string> titles;
  for (const Table::Column& column : table.columns) titles.push_back(printable(column.title));
  table.rows.insert(table.rows.begin(), titles);
  for (const auto& row : table.rows) {
    for (size_t i = 0; i < widths.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string cell = shortened(row[i], std::max<size_t>(widths[i], 3));
      const std::string padding(widths[i] - std::min(widths[i], width_of(cell)), ' ');
      text_.append(gutter).append(table.columns[i].is_text ? cell + padding : padding + cell);
    }
    text_.erase(text_.find_last_not_of(' ') + 1);
    text_ += '\n';
  }
}

void Page::omitted(size_t count, std::string_view noun) {
  if (count == 0) return;
  line(
      fmt::format("  ... and {}; --top N lists more", counted(count, "more " + std::string(noun))));
}

}  // namespace lifeline::report
