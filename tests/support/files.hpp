#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lifeline::test {

// A new folder under TMPDIR that is removed, with all that it holds, in the end.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + '/' + name; }

 private:
  std::string path_;
};

std::string read_file(const std::string& path);

// Also makes the folders that lead to it.
void write_file(const std::string& path, std::string_view content);

// The names of a folder's entries, sorted.
std::vector<std::string> names_in(const std::string& folder);

// The paths of the regular files in a folder and its subfolders, sorted.
std::vector<std::string> files_under(const std::string& folder);

std::uintmax_t bytes_under(const std::string& folder);

}  // namespace lifeline::test
