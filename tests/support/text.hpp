#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lifeline::test {

bool contains(std::string_view text, std::string_view part);
size_t count_of(std::string_view text, std::string_view part);

// The pieces between separators, without the empty ones.
std::vector<std::string> split(std::string_view text, char separator);
inline std::vector<std::string> lines_of(std::string_view text) { return split(text, '\n'); }

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

}  // namespace lifeline::test
