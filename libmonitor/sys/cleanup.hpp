// Handlers for cancellation, pthread_exit and longjmp. Unlike pthread_cleanup_push, these functions
// of libc need neither setjmp nor the C++ runtime.
#pragma once

#include <pthread.h>

extern "C" void _pthread_cleanup_push(_pthread_cleanup_buffer*, void (*)(void*), void*);
extern "C" void _pthread_cleanup_pop(_pthread_cleanup_buffer*, int execute);

namespace lifeline::sys {

// Calls `undo` if the scope is left without its destructors: by a signal handler that jumps out of
// it, or by the thread's end. That can happen at any instruction, also when all is undone already.
//
// A vfork child shares the list of handlers, so it must not exec or exit inside such a scope.
template <class Undo>
class IfLeft {
 public:
  explicit IfLeft(Undo undo) : undo_(undo) {
    _pthread_cleanup_push(
        &buffer_, [](void* self) { static_cast<IfLeft*>(self)->undo_(); }, this);
  }
  ~IfLeft() { _pthread_cleanup_pop(&buffer_, 0); }
  IfLeft(const IfLeft&) = delete;
  IfLeft& operator=(const IfLeft&) = delete;

 private:
  Undo undo_;
  _pthread_cleanup_buffer buffer_;
};

// Calls `undo` however the scope is left, and perhaps twice.
template <class Undo>
class Finally : IfLeft<Undo> {
 public:
  explicit Finally(Undo undo) : IfLeft<Undo>(undo), undo_(undo) {}
  ~Finally() { undo_(); }

 private:
  Undo undo_;
};

}  // namespace lifeline::sys
