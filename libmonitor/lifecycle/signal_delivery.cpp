#include "libmonitor/lifecycle/signal_delivery.hpp"

#include <algorithm>
#include <cstdlib>

#include "libmonitor/lifecycle/exit.hpp"
#include "libmonitor/lifecycle/own_stack.hpp"
#include "libmonitor/lifecycle/real.hpp"
#include "libmonitor/lifecycle/shootdown.hpp"
#include "libmonitor/lifecycle/signal_mask.hpp"

namespace lifeline::core {
namespace {

struct Delivery {
  int signal;
  siginfo_t* info;
  ucontext_t* context;

  sys::SignalBits bit() const { return sys::signal_bits(signal); }
  bool is_fault() const { return (bit() & fault_signals) != 0 && info->si_code > 0; }
  bool is_raised() const { return info->si_code == SI_TKILL && info->si_pid == process.pid; }
  auto& mask_on_return() const { return sys::bits_of(context->uc_sigmask); }
};

bool offer_to_clients(const Delivery& delivery) {
  const Claim* claim = claims_on(delivery.signal);
  if (claim == nullptr) return false;
  // In another process nothing of the clients runs, and what they send is not inherited.
  if (!is_own_process()) return false;
  bool consumed = false;
  const auto offer = [&] {
    for (; claim != nullptr && !consumed; claim = claim->next) {
      consumed = claim->handler(delivery.signal, delivery.info, delivery.context) == 0;
    }
  };
  if ((delivery.bit() & fault_signals) != 0) {
    // Such a handler tends to leave by siglongjmp, so it gets nothing that must be given back.
    const sys::SavedErrno saved;
    offer();
  } else {
    on_own_stack_in_handler(delivery.context, [&] {
      const CallbackScope scope;
      const bool outer = local.in_client_handler;
      local.in_client_handler = true;
      offer();
      local.in_client_handler = outer;
    });
  }
  return consumed;
}

void queue_for_this_thread(const Delivery& delivery) {
  const pid_t pid = sys::process_id();
  if (sys::call(SYS_rt_tgsigqueueinfo, pid, sys::thread_id(), delivery.signal, delivery.info) !=
      0) {
    sys::call(SYS_tgkill, pid, sys::thread_id(), delivery.signal);
  }
}

// The program has blocked a reserved signal, and this instance is its own. So the signal is now
// blocked for real and sent again, to stay pending until the program takes it.
void hold_back(const Delivery& delivery) {
  sys::change_signal_mask(SIG_BLOCK, delivery.bit());
  delivery.mask_on_return() |= delivery.bit();
  if (delivery.info->si_code == SI_TKILL) return queue_for_this_thread(delivery);
  // A thread's id names its process here, and only so may the sender's details be kept.
  sys::call(SYS_rt_sigqueueinfo, sys::thread_id(), delivery.signal, delivery.info);
}

void stop(int signal) {
  bypass_handler(signal, SIG_DFL);
  sys::call(SYS_tgkill, sys::process_id(), sys::thread_id(), signal);
  sys::change_signal_mask(SIG_UNBLOCK, sys::signal_bits(signal));
  restore_handler(signal);
}

// The signal strikes again as this handler returns, so a core dump shows the program's own state.
void die_on_return(const Delivery& delivery) {
  sys::change_signal_mask(SIG_BLOCK, sys::all_signals & ~fault_signals);
  end_process(Exit::by_signal(delivery.signal));
  sys::change_signal_mask(SIG_BLOCK, sys::all_signals);
  bypass_handler(delivery.signal, SIG_DFL);
  delivery.mask_on_return() = sys::all_signals & ~delivery.bit();
  queue_for_this_thread(delivery);
}

bool is_inside_abort(const Delivery& delivery) {
  if (delivery.signal != SIGABRT || !delivery.is_raised()) return false;
  // libc also calls abort from within, past any override. But its return address is on the stack,
  // just above the frames of raise.
  constexpr uintptr_t size_of_abort = 512;
  constexpr uintptr_t address_bits = (uintptr_t{1} << 48) - 1;
  const auto abort_begin = reinterpret_cast<uintptr_t>(MONITOR_REAL(abort));
  const auto* stack = reinterpret_cast<uintptr_t*>(sys::arch::stack_pointer(*delivery.context));
  return std::any_of(stack, stack + sys::arch::raise_frame_words, [&](uintptr_t word) {
    return (word & address_bits) - abort_begin - 1 < size_of_abort;
  });
}

void take_default_action(const Delivery& delivery) {
  if ((delivery.bit() & stop_signals) != 0) return stop(delivery.signal);
  if ((delivery.bit() & harmless_signals) != 0) return;
  // The kernel drops a signal that the first process of a namespace does not catch.
  if (sys::process_id() == 1 && !delivery.is_fault() && !is_inside_abort(delivery)) return;
  // A callback may finish first, unless it is the cause or the signal comes a second time.
  const bool can_wait = !delivery.is_fault() && !is_inside_abort(delivery) &&
                        local.section_depth > 0 && local.deferred_fatal_signal == 0;
  if (can_wait && is_own_process()) {
    local.deferred_fatal_signal = delivery.signal;
  } else {
    die_on_return(delivery);
  }
}

bool can_be_interrupted(long call) {
  constexpr long calls[] = {SYS_read,     SYS_readv,    SYS_write,           SYS_writev,
                            SYS_ioctl,    SYS_openat,   SYS_wait4,           SYS_waitid,
                            SYS_accept,   SYS_accept4,  SYS_connect,         SYS_recvfrom,
                            SYS_recvmsg,  SYS_recvmmsg, SYS_sendto,          SYS_sendmsg,
                            SYS_sendmmsg, SYS_flock,    SYS_mq_timedreceive, SYS_mq_timedsend};
  return std::find(std::begin(calls), std::end(calls), call) != std::end(calls);
}

// The kernel has applied the clients' flags and mask. This changes them to the program's.
void switch_to_program_action(const Delivery& delivery, const ProgramAction& action) {
  if ((action.flags & SA_RESTART) == 0 &&
      can_be_interrupted(sys::arch::call_to_restart(*delivery.context))) {
    sys::arch::cancel_restart(*delivery.context);
  }
  const sys::SignalBits itself = (action.flags & SA_NODEFER) == 0 ? delivery.bit() : 0;
  sys::change_signal_mask(SIG_SETMASK,
                          delivery.mask_on_return() | mask_during_handler(action) | itself);
}

// Returns the program's handler if it is to run.
[[gnu::noinline]] Handler route(int signal, siginfo_t* info, void* context) {
  const Delivery delivery{signal, info, static_cast<ucontext_t*>(context)};
  if (is_shootdown(*info)) {
    on_own_stack_in_handler(context, answer_shootdown);
    return nullptr;
  }
  if (offer_to_clients(delivery)) return nullptr;
  if ((local.hidden_mask & delivery.bit()) != 0) {
    delivery.is_fault() ? die_on_return(delivery) : hold_back(delivery);
    return nullptr;
  }
  const ProgramAction action = take_program_action(signal);
  if (!action.is_function()) {
    if (action.handler == SIG_DFL || delivery.is_fault()) take_default_action(delivery);
    return nullptr;
  }
  if (claims_on(signal) != nullptr) switch_to_program_action(delivery, action);
  // Like the kernel, pass all three arguments to a handler of either kind.
  return reinterpret_cast<Handler>(reinterpret_cast<void*>(action.handler));
}

[[gnu::noinline]] void run_and_tidy_up(int signal, siginfo_t* info, void* context,
                                       Handler handler) {
  const bool aborting = is_inside_abort({signal, info, static_cast<ucontext_t*>(context)});
  const sys::SignalBits hidden = local.hidden_mask;
  handler(signal, info, context);
  local.hidden_mask = hidden;
  // abort now resets the action behind our back and raises the signal again.
  if (aborting) end_process(Exit::by_signal(SIGABRT));
}

}  // namespace

void on_signal(int signal, siginfo_t* info, void* context) {
  const Handler handler = route(signal, info, context);
  if (handler == nullptr) {
    ++local.own_signals;
    return;
  }
  ++local.program_signals;
  if (signal == SIGABRT || reserved_signals != 0) {
    return run_and_tidy_up(signal, info, context, handler);
  }
  // A tail call: the program's handler has no frame of ours below it.
  handler(signal, info, context);
}

bool consume_awaited_signal(siginfo_t& info) {
  if (is_shootdown(info)) {
    on_own_stack(false, answer_shootdown);
    return true;
  }
  if (claims_on(info.si_signo) == nullptr) return false;
  bool consumed = false;
  {
    const sys::SignalsBlocked as_in_a_handler;
    ucontext_t context{};
    getcontext(&context);
    context.uc_stack = {};
    consumed = offer_to_clients({info.si_signo, &info, &context});
  }
  // It may have been held back.
  hide_reserved_signals();
  return consumed;
}

void die_now(int signal) {
  bypass_handler(signal, SIG_DFL);
  sys::change_signal_mask(SIG_UNBLOCK, sys::signal_bits(signal));
  sys::call(SYS_tgkill, sys::process_id(), sys::thread_id(), signal);
}

}  // namespace lifeline::core
