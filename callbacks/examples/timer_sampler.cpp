// Samples each thread on its CPU clock, and prints its hottest instruction. The program keeps its
// own use of SIGPROF, and cannot block ours.
#include <sys/syscall.h>
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <ctime>
#include <monitor/client.hpp>

#include "print.h"

struct TimerSampler {
  static constexpr long period_ms = 10;

  struct Spot {
    uintptr_t address;
    long samples;
  };

  struct Thread {
    timer_t timer{};
    bool armed = false;
    long samples = 0;
    std::array<Spot, 256> spots{};  // A handler cannot allocate.
  };

  void init_process() { monitor_sigaction(SIGPROF, on_signal, 0, nullptr); }

  void init_thread(Thread& thread) {
    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = SIGPROF;
    event.sigev_value.sival_ptr = this;
    event._sigev_un._tid = syscall(SYS_gettid);
    const timespec period{0, period_ms * 1'000'000};
    const itimerspec schedule{period, period};
    thread.armed = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &thread.timer) == 0;
    if (thread.armed) timer_settime(thread.timer, 0, &schedule, nullptr);
  }

  void fini_thread(Thread& thread) {
    if (!thread.armed) return;
    timer_delete(thread.timer);
    const Spot& top = *std::max_element(thread.spots.begin(), thread.spots.end(),
                                        [](Spot a, Spot b) { return a.samples < b.samples; });
    print("[%d.%d] %ld samples, %ld at %#lx\n", getpid(), monitor_get_thread_num(), thread.samples,
          top.samples, top.address);
  }

  // Returns 0 for a signal of ours, and 1 to pass any other on to the program.
  static int on_signal(int /*signal*/, siginfo_t* info, void* context) {
    const void* ours = &monitor::client<TimerSampler>();
    if (info->si_code != SI_TIMER || info->si_value.sival_ptr != ours) return 1;
    if (Thread* thread = monitor::thread_state<TimerSampler>()) {
      count(*thread, program_counter(context), 1 + info->si_overrun);
    }
    return 0;
  }

  static void count(Thread& thread, uintptr_t address, long samples) {
    thread.samples += samples;
    for (Spot& spot : thread.spots) {
      if (spot.address != address && spot.address != 0) continue;
      spot = {address, spot.samples + samples};
      return;
    }
  }

  static uintptr_t program_counter(void* context) {
    const mcontext_t& registers = static_cast<ucontext_t*>(context)->uc_mcontext;
#ifdef __aarch64__
    return registers.pc;
#else
    return registers.gregs[REG_RIP];
#endif
  }
};

MONITOR_REGISTER(TimerSampler);
