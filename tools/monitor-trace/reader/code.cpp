#include "tools/monitor-trace/reader/code.hpp"

namespace lifeline::reader {

std::string Frame::place() const {
  if (file.empty()) return {};
  return file.substr(file.rfind('/') + 1) + ":" + std::to_string(line);
}

std::string Frame::text() const {
  return file.empty() ? function : function + " (" + place() + ")";
}

}  // namespace lifeline::reader
