#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace lifeline::report {

using Json = nlohmann::ordered_json;

// JSON on one line, with bytes that are not UTF-8 replaced.
std::string json_text(const Json& value);
std::string json_string(std::string_view string);

}  // namespace lifeline::report
