#include "tools/monitor-trace/launch/program.hpp"

#include <elf.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <fstream>

namespace lifeline::launch {
namespace {

#if defined(__x86_64__)
constexpr int own_machine = EM_X86_64;
#elif defined(__aarch64__)
constexpr int own_machine = EM_AARCH64;
#endif

// 0 or an errno value.
int execution_error(const std::string& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0) return errno;
  if (S_ISDIR(file.st_mode)) return EISDIR;
  return eaccess(path.c_str(), X_OK) == 0 ? 0 : errno;
}

// The loader ignores LD_PRELOAD in a program that gains privileges.
bool gains_privileges(const std::string& path) {
  struct stat file {};
  struct statvfs mount {};
  if (stat(path.c_str(), &file) != 0) return false;
  if (statvfs(path.c_str(), &mount) == 0 && (mount.f_flag & ST_NOSUID) != 0) return false;
  return ((file.st_mode & S_ISUID) != 0 && file.st_uid != getuid()) ||
         ((file.st_mode & S_ISGID) != 0 && file.st_gid != getgid()) ||
         (getuid() != 0 && getxattr(path.c_str(), "security.capability", nullptr, 0) > 0);
}

// Gives zeros for what lies outside the file.
template <class T>
T read_at(std::ifstream& file, uint64_t offset) {
  T value{};
  file.clear();
  file.seekg(static_cast<std::streamoff>(offset))
      .read(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

bool has_interpreter(std::ifstream& file, const Elf64_Ehdr& elf) {
  for (size_t i = 0; i < elf.e_phnum; ++i) {
    const auto segment = read_at<Elf64_Phdr>(file, elf.e_phoff + i * elf.e_phentsize);
    if (segment.p_type == PT_INTERP) return true;
  }
  return false;
}

// The tracer's archive brings this section with it.
bool holds_tracer(std::ifstream& file, const Elf64_Ehdr& elf) {
  const auto section = [&](size_t i) {
    return read_at<Elf64_Shdr>(file, elf.e_shoff + i * elf.e_shentsize);
  };
  constexpr auto wanted = std::to_array("lifeline_hooks");
  const uint64_t names = section(elf.e_shstrndx).sh_offset;
  for (size_t i = 0; i < elf.e_shnum; ++i) {
    if (read_at<std::array<char, wanted.size()>>(file, names + section(i).sh_name) == wanted)
      return true;
  }
  return false;
}

bool is_loader(const std::string& path) {
  const std::string name = path.substr(path.rfind('/') + 1);
  return name.starts_with("ld") && name.find(".so") != std::string::npos;
}

}  // namespace

Failure cannot_run(const std::string& name, int error) {
  return Failure(fmt::format("cannot run '{}': {}; check {}", name, std::strerror(error),
                             error == ENOENT ? "its name, PATH and any #! line"
                                             : "that it is a program with execute permission"),
                 error == ENOENT ? 127 : 126);
}

std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    if (const int error = execution_error(name); error != 0) throw cannot_run(name, error);
    return name;
  }
  const char* const variable = std::getenv("PATH");
  const std::string folders = variable != nullptr ? variable : "/bin:/usr/bin";
  int failure = ENOENT;
  for (size_t begin = 0, end = 0; begin <= folders.size(); begin = end + 1) {
    end = std::min(folders.find(':', begin), folders.size());
    std::string path = (end > begin ? folders.substr(begin, end - begin) : ".") + '/' + name;
    const int error = execution_error(path);
    if (error == 0) return path;
    if (error == EACCES && access(path.c_str(), F_OK) == 0) failure = error;
  }
  throw cannot_run(name, failure);
}

void check_program(const std::string& path) {
  const auto refuse = [&](const char* reason) {
    throw Failure(fmt::format("cannot trace '{}': {}", path, reason));
  };
  std::ifstream file(path, std::ios::binary);
  const auto elf = read_at<Elf64_Ehdr>(file, 0);
  const bool is_elf = std::memcmp(elf.e_ident, ELFMAG, SELFMAG) == 0;
  if (file.is_open() && !is_elf) return;  // A script.

  if (is_elf && (elf.e_ident[EI_CLASS] != ELFCLASS64 || elf.e_machine != own_machine)) {
    refuse("it is a 32-bit program, or one for another processor; rebuild it for this machine");
  }
  if (is_elf && !has_interpreter(file, elf) && !is_loader(path) && !holds_tracer(file, elf)) {
    refuse(
        "it is linked statically, so nothing can be preloaded; link it dynamically, or with "
        "'monitor-link -i libmonitor-trace.a'");
  }
  if (gains_privileges(path)) {
    refuse(
        "it is setuid or setgid or has capabilities, so Linux preloads nothing into it; trace a "
        "plain copy");
  }
}

}  // namespace lifeline::launch
