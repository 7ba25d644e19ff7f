#include "callbacks/trace/recorder/descriptor.hpp"

#include "callbacks/trace/recorder/files.hpp"

namespace lifeline::trace {
namespace {

// Under a lower limit the program needs all its descriptors, and we hold none.
constexpr uint64_t least_limit = 64;
// A larger table would slow each fork.
constexpr uint64_t highest_number = 1024;

}  // namespace

GuardedFile::Identity GuardedFile::identify(int descriptor) const {
  struct stat file {};
  if (descriptor < 0 || sys::call(SYS_fstat, descriptor, &file) != 0 || file.st_dev != device_ ||
      file.st_ino != inode_) {
    return Identity::other;
  }
  return file.st_nlink == 0 ? Identity::removed : Identity::ours;
}

// A vfork child shares our memory but not our descriptors, so it must not choose the held one.
bool GuardedFile::hold(int opened, int stale) {
  const uint64_t limit = std::min(soft_limit(RLIMIT_NOFILE), highest_number);
  if (limit < least_limit || sys::process_id() != owner_) return false;
  const int high = sys::call(SYS_fcntl, opened, F_DUPFD_CLOEXEC, limit - limit / 32);
  if (high < 0) return false;
  if (held_.compare_exchange_strong(stale, high)) return true;
  sys::call(SYS_close, high);
  return false;
}

int GuardedFile::create() {
  const int opened =
      sys::call(SYS_openat, AT_FDCWD, path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (opened < 0) return -opened;
  struct stat file {};
  sys::call(SYS_fstat, opened, &file);
  device_ = file.st_dev;
  inode_ = file.st_ino;
  owner_ = sys::process_id();
  hold(opened, -1);
  sys::call(SYS_close, opened);
  return 0;
}

void GuardedFile::close() {
  const int held = held_.exchange(-1);
  if (identify(held) != Identity::other) sys::call(SYS_close, held);
}

GuardedFile::Use::Use(GuardedFile& file) : descriptor_(file.held_) {
  const Identity identity = file.identify(descriptor_);
  if (identity == Identity::removed) descriptor_ = -ENOENT;
  if (identity != Identity::other) return;

  const int stale = descriptor_;
  const int opened = sys::call(SYS_openat, AT_FDCWD, file.path_.c_str(), O_RDWR | O_CLOEXEC);
  descriptor_ = opened;
  if (opened < 0) return;
  if (file.identify(opened) != Identity::ours) {
    descriptor_ = -ENOENT;
  } else if (file.hold(opened, stale)) {
    descriptor_ = file.held_;
  }
  temporary_ = descriptor_ == opened;
  if (!temporary_) sys::call(SYS_close, opened);
}

GuardedFile::Use::~Use() {
  if (temporary_) sys::call(SYS_close, descriptor_);
}

}  // namespace lifeline::trace
