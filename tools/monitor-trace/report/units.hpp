#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Numbers for people to read.
namespace lifeline::report {

std::string duration(double nanoseconds);  // "12.3 ms"
std::string bytes(double count);           // "1.20 MB"
std::string count(uint64_t number);        // "12,345"
std::string compact(uint64_t number);      // "12,345", "1.23M"
std::string percentage(double percent);    // "12.3%"

// "1 rank", "4,096 ranks", "2 processes"
std::string counted(uint64_t number, std::string_view noun);

}  // namespace lifeline::report
