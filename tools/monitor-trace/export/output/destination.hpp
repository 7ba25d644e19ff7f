#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/monitor-trace/export/output/signature.hpp"
#include "tools/monitor-trace/export/output/stage.hpp"

namespace lifeline::exports {

enum class Shape {
  file,     // PATH itself, which may also be "-", a pipe or a device
  paraver,  // NAME.prv, NAME.pcf and NAME.row
  otf2,     // NAME.otf2, NAME.def and NAME/; or, if PATH is not NAME.otf2, PATH/traces.otf2 etc.
};

// Where an export goes. Nothing appears under the names asked for until all is written, and only
// an earlier export or an empty file is ever replaced.
class Destination {
 public:
  // Throws Failure if something else is in the way.
  Destination(const std::string& path, Shape shape, Recognizer recognizes);

  // Where to write the file that has this suffix in the shape's description.
  std::string path(const std::string& suffix = "") const;

  // The same file as the user knows it.
  std::string final_path(const std::string& suffix = "") const {
    return folder_ / (name_ + suffix);
  }

  void commit();

 private:
  void check_way_is_free() const;
  bool is_replaceable(const std::string& suffix) const;

  Shape shape_;
  Recognizer recognizes_;
  std::filesystem::path folder_;
  std::string name_;
  std::vector<std::string> suffixes_{""};  // The file that viewers open is the last.
  std::optional<Stage> stage_;             // There is none for a pipe or a device.
};

// The path that stands for standard output.
inline constexpr const char* standard_output = "-";

}  // namespace lifeline::exports
