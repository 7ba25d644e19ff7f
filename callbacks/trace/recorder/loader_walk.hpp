#pragma once

#include "callbacks/trace/recorder/sections.hpp"

namespace lifeline::trace {

// Surrounds a walk of the loader's list, and keeps it apart from any fork. The child would inherit
// the list's lock held, and hang in its first dlopen.
class LoaderWalk {
 public:
  LoaderWalk();
  ~LoaderWalk();
  LoaderWalk(const LoaderWalk&) = delete;
  LoaderWalk& operator=(const LoaderWalk&) = delete;

  // Before the process has a second thread.
  static void watch_forks();

 private:
  Uninterrupted uninterrupted_;
};

}  // namespace lifeline::trace
