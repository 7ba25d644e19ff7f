// dlopen takes its search path from its return address, which is ours when clients listen.
#pragma once

namespace lifeline::core {

struct LibraryRequest {
  void* (*open)(const LibraryRequest& request, const char* path, int flags);
  long name_space;  // for dlmopen
  const char* path;
  int flags;
  const void* call_site;
};

// Opens the library with the RUNPATH, RPATH and $ORIGIN of the object at the call site.
void* open_as_caller(const LibraryRequest& request);

}  // namespace lifeline::core
