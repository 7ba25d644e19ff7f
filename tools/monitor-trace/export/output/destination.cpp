#include "tools/monitor-trace/export/output/destination.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tools/monitor-trace/support/failure.hpp"
#include "tools/monitor-trace/support/words.hpp"

namespace lifeline::exports {
namespace {

namespace fs = std::filesystem;

// The file that a link leads to is replaced, not the link.
fs::path followed(fs::path path) {
  for (int links = 0; links < 40 && fs::is_symlink(path); ++links) {
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

bool is_stream(const std::string& path) { return path == standard_output || fs::is_other(path); }

bool holds_only_otf2_locations(const fs::path& folder) {
  return std::all_of(
      fs::directory_iterator(folder), fs::directory_iterator(), [](const auto& entry) {
        const fs::path& file = entry.path();
        return entry.is_regular_file() &&
               (file.extension() == ".evt" || file.extension() == ".def") &&
               file.stem().native().find_first_not_of("0123456789") == std::string::npos;
      });
}

}  // namespace

Destination::Destination(const std::string& path, Shape shape, Recognizer recognizes)
    : shape_(shape), recognizes_(recognizes) {
  if (is_stream(path) || path == "/dev/stdout") {
    if (shape != Shape::file) throw Failure("this format has several files; name them with -o");
    name_ = path == "/dev/stdout" ? standard_output : path;
    return;
  }
  fs::path base = path;
  bool is_new_folder = false;
  if (shape == Shape::otf2) {
    suffixes_ = {"", ".def", ".otf2"};
    if (lower_case(base.extension().native()) == ".otf2" && !fs::is_directory(base)) {
      base.replace_extension();
    } else {
      is_new_folder = !fs::exists(base);
      base /= "traces";
    }
  } else if (fs::is_directory(base) || !base.has_filename()) {
    throw Failure(path + " names a folder; give -o the name of a file in it");
  } else if (shape == Shape::paraver) {
    suffixes_ = {".pcf", ".row", ".prv"};
    if (lower_case(base.extension().native()) == ".prv") base.replace_extension();
  } else {
    base = followed(base);
  }
  folder_ = base.parent_path();
  name_ = base.filename();
  check_way_is_free();
  const fs::path parent = is_new_folder ? folder_.parent_path() : folder_;
  stage_.emplace(parent.empty() ? "." : parent);
}

std::string Destination::path(const std::string& suffix) const {
  return stage_ ? (stage_->path() / (name_ + suffix)).native() : name_;
}

bool Destination::is_replaceable(const std::string& suffix) const {
  const fs::path old = final_path(suffix);
  if (!fs::exists(fs::symlink_status(old))) return true;
  if (shape_ == Shape::otf2 && suffix != ".otf2") {
    // Only the anchor file is signed.
    return is_earlier_export(final_path(".otf2"), nullptr) &&
           (suffix.empty() ? fs::is_directory(old) && holds_only_otf2_locations(old)
                           : fs::is_regular_file(old));
  }
  return fs::is_regular_file(old) && (fs::is_empty(old) || is_earlier_export(old, recognizes_));
}

void Destination::check_way_is_free() const {
  for (const std::string& suffix : suffixes_) {
    if (!is_replaceable(suffix)) {
      throw Failure(
          fmt::format("{} exists and is not an earlier export; remove it, or choose "
                      "another name with -o",
                      final_path(suffix)));
    }
  }
}

void Destination::commit() {
  if (!stage_) return;
  stage_->hold_signals();
  check_way_is_free();
  if (!folder_.empty()) fs::create_directory(folder_);
  for (const std::string& suffix : suffixes_) {
    const fs::path old = final_path(suffix);
    if (fs::is_directory(old)) {
      fs::rename(old, path(".replaced"));
    } else if (fs::exists(old)) {
      fs::permissions(path(suffix), fs::status(old).permissions());
    }
    fs::rename(path(suffix), old);
  }
}

}  // namespace lifeline::exports
