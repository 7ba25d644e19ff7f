#pragma once

#include <string_view>

namespace lifeline::reader {

// Whether a source file is the system's or a standard library's, and so not the user's to change.
inline bool is_system_header(std::string_view file) {
  return file.starts_with("/usr/include/") || file.starts_with("/rustc/") ||
         file.find("/c++/") != file.npos;
}

}  // namespace lifeline::reader
