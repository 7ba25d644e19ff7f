#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace lifeline::reader {

// What had to be skipped, by file. Damage inside a block shows only when the block is read, so any
// thread may add to this at any time, and meeting the same damage again adds nothing.
class Damage {
 public:
  void add(const std::string& path, const std::string& what) {
    const std::lock_guard lock(mutex_);
    auto& listed = by_file_[path];
    if (listed.size() <= listed_per_file) listed.insert(what);
  }

  // One sentence a file.
  std::vector<std::string> sentences() const {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> sentences;
    for (const auto& [path, listed] : by_file_) {
      std::string sentence = path;
      for (const std::string& what : listed) {
        sentence += (&what == &*listed.begin() ? ": " : "; ") + what;
      }
      sentences.push_back(sentence + (listed.size() > listed_per_file ? "; and maybe more." : "."));
    }
    return sentences;
  }

 private:
  static constexpr size_t listed_per_file = 3;

  mutable std::mutex mutex_;
  std::map<std::string, std::set<std::string>> by_file_;
};

}  // namespace lifeline::reader
