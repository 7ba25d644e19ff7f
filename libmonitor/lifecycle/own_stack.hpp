// Callbacks that interrupt the program run on a stack of ours, since the program's may be tiny.
#pragma once

#include <ucontext.h>

#include <csignal>

#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/sys/stack_pool.hpp"

#pragma GCC visibility push(hidden)
namespace lifeline::core {

inline constinit sys::StackPool stacks;

// Once we have left the alternate signal stack, the kernel takes it for unused and would put the
// next signal's frame over those that are on it. So it is switched off meanwhile.
template <class Work>
void on_own_stack(bool has_alternate_stack, Work work) {
  const CancellationOff cancellation;
  stacks.run([&] {
    const stack_t off{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
    stack_t before{};
    const bool switched_off = has_alternate_stack && sys::call(SYS_sigaltstack, &off, &before) == 0;
    work();
    if (switched_off) sys::call(SYS_sigaltstack, &before, nullptr);
  });
}

template <class Work>
void on_own_stack_in_handler(void* context, Work work) {
  const stack_t& alternate = static_cast<ucontext_t*>(context)->uc_stack;
  on_own_stack(alternate.ss_size != 0, [&] {
    // A cancellation's signal may be on its way, and is blocked here. With the deferred type, each
    // cancellation point that a client calls would wait for it, though cancellation is off.
    int type = PTHREAD_CANCEL_DEFERRED;
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, &type);
    work();
    pthread_setcanceltype(type, nullptr);
  });
}

}  // namespace lifeline::core
#pragma GCC visibility pop
