#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lifeline::report {

// Text with its control characters escaped and bytes that are not UTF-8 replaced.
std::string printable(std::string_view text);

struct Table {
  struct Column {
    std::string title;
    bool is_text = false;  // aligned left, and shortened if the page is too narrow
  };

  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows = {};  // A column with no text in it is left out.
};

// A report as text. Whatever is put on it is made printable, so a name may hold any bytes.
class Page {
 public:
  struct Style {
    size_t width = 100;
    size_t rows = 10;  // the most that a table should list
    bool bold = false;
  };

  // Fitted to standard output, if that is a terminal.
  static Style style_for_output(size_t rows);

  explicit Page(const Style& style) : style_(style) {}

  const Style& style() const { return style_; }
  const std::string& text() const { return text_; }

  void heading(std::string_view title, std::string_view remark = {});
  // Wrapped at spaces, with later lines under the end of `lead`.
  void paragraph(std::string_view text, std::string_view lead = "  ");
  // As it is.
  void line(std::string_view text);
  void table(Table table);
  // "... and 12 more regions", unless `count` is 0.
  void omitted(size_t count, std::string_view noun);

 private:
  Style style_;
  std::string text_;
};

}  // namespace lifeline::report
