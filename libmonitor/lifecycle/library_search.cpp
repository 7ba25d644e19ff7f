#include "libmonitor/lifecycle/library_search.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <climits>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "libmonitor/lifecycle/state.hpp"

extern "C" __attribute__((visibility("hidden"))) const ElfW(Ehdr) __ehdr_start;

namespace lifeline::core {
namespace {

// dlopen allocates too, and the caller's stack may be small.
template <class T>
class Buffer {
 public:
  explicit Buffer(size_t size) : memory_(static_cast<T*>(calloc(1, size))) {}
  ~Buffer() { free(memory_); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  T* get() const { return memory_; }

 private:
  T* memory_;
};

// As for the loader, code outside every object counts as the program's.
link_map* object_at(const void* address) {
  Dl_info unused;
  link_map* object = nullptr;
  const bool found = dladdr1(address, &unused, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
  return found ? object : object_at(reinterpret_cast<void*>(getauxval(AT_ENTRY)));
}

// The folders that the loader searches for one object, in order.
class SearchPath {
 public:
  explicit SearchPath(link_map* object) : buffer_(size_for(object)) {
    Dl_serinfo* info = buffer_.get();
    if (info == nullptr || dlinfo(object, RTLD_DI_SERINFOSIZE, info) != 0 ||
        dlinfo(object, RTLD_DI_SERINFO, info) != 0) {
      return;
    }
    count = info->dls_cnt;
    folders_ = info->dls_serpath;
  }

  const char* operator[](size_t index) const { return folders_[index].dls_name; }

  size_t count = 0;

 private:
  static size_t size_for(link_map* object) {
    Dl_serinfo info{};
    dlinfo(object, RTLD_DI_SERINFOSIZE, &info);
    return sizeof info + info.dls_size;
  }

  Buffer<Dl_serinfo> buffer_;
  const Dl_serpath* folders_ = nullptr;
};

// The loader passes over a library for another processor, and stops at any other file.
bool is_candidate(const char* path) {
  const long file = sys::call(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  ElfW(Ehdr) header{};
  sys::call(SYS_read, file, &header, sizeof header);
  sys::call(SYS_close, file);
  return memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
         (header.e_ident[EI_CLASS] == __ehdr_start.e_ident[EI_CLASS] &&
          header.e_machine == __ehdr_start.e_machine);
}

void* open_by_name(const LibraryRequest& request) {
  const SearchPath callers(object_at(request.call_site));
  const SearchPath ours(object_at(&process));
  // What both lists end with, the real call searches by itself, along with the loader's cache.
  size_t count = callers.count;
  for (size_t left = ours.count;
       count > 0 && left > 0 && strcmp(callers[count - 1], ours[left - 1]) == 0; --left) {
    --count;
  }
  if (count > 0) {
    // A library that is loaded under this name comes before any search.
    if (void* loaded = request.open(request, request.path, request.flags | RTLD_NOLOAD)) {
      return loaded;
    }
  }
  for (size_t i = 0; i < count; ++i) {
    const Buffer<char> path(strlen(callers[i]) + strlen(request.path) + 2);
    if (path.get() == nullptr) break;
    stpcpy(stpcpy(stpcpy(path.get(), callers[i]), "/"), request.path);
    if (is_candidate(path.get())) return request.open(request, path.get(), request.flags);
  }
  return request.open(request, request.path, request.flags);
}

bool find_origin(link_map* object, char* origin) {
  // The loader works out the program's own origin only when it needs it.
  if (object->l_name[0] != '\0') return dlinfo(object, RTLD_DI_ORIGIN, origin) == 0;
  if (readlink("/proc/self/exe", origin, PATH_MAX - 1) <= 0) return false;
  *strrchr(origin, '/') = '\0';
  return true;
}

size_t origin_token_size(std::string_view text) {
  if (text.starts_with("${ORIGIN}")) return 9;
  return text == "$ORIGIN" || text.starts_with("$ORIGIN/") ? 7 : 0;
}

void* open_by_origin(const LibraryRequest& request) {
  const Buffer<char> origin(PATH_MAX);
  if (origin.get() == nullptr || !find_origin(object_at(request.call_site), origin.get())) {
    return request.open(request, request.path, request.flags);
  }
  const size_t size = strlen(request.path);
  const Buffer<char> path(size + size / 7 * strlen(origin.get()) + 1);
  if (path.get() == nullptr) return request.open(request, request.path, request.flags);
  char* out = path.get();
  for (const char* in = request.path; *in != '\0';) {
    if (const size_t token = *in == '$' ? origin_token_size(in) : 0) {
      out = stpcpy(out, origin.get());
      in += token;
    } else {
      *out++ = *in++;
    }
  }
  return request.open(request, path.get(), request.flags);
}

}  // namespace

void* open_as_caller(const LibraryRequest& request) {
  const char* path = request.path;
  if (path != nullptr && *path != '\0') {
    if (strchr(path, '/') == nullptr) return open_by_name(request);
    if (strstr(path, "ORIGIN") != nullptr) return open_by_origin(request);
  }
  return request.open(request, path, request.flags);
}

}  // namespace lifeline::core
