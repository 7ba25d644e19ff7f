#pragma once

#include <string>
#include <string_view>

namespace lifeline::test {

// Makes a run in `folder` of the bytes, with a new file at each file header, and reports on it as
// text and as JSON. False if it was refused; any other outcome than those two is a fault.
bool read_anything(std::string_view bytes, const std::string& folder);

}  // namespace lifeline::test
