// A client as a class that has only the hooks it wants:
//
//   struct Counter {
//     struct Thread { long calls = 0; };            // optional: state for each thread
//     void fini_thread(Thread& thread) { total += thread.calls; }
//     void fini_process() { dprintf(2, "%ld\n", total.load()); }
//     std::atomic<long> total;
//   };
//   MONITOR_REGISTER(Counter);
//
// Hooks are public and named as in monitor/client.h, without the data pointers; any hook may leave
// out all of its parameters. Unlike there, main gets init_thread and fini_thread too.
#pragma once

#include <monitor/client.h>

#include <new>
#include <type_traits>

#pragma GCC visibility push(hidden)
namespace monitor {
namespace detail {

// Room for an object that neither a static constructor nor a static destructor touches.
template <class T>
struct Box {
  alignas(T) unsigned char bytes[sizeof(T)];
  bool full;

  T& fill() {
    T* made = new (bytes) T();
    full = true;
    return *made;
  }
  T* get() { return full ? std::launder(reinterpret_cast<T*>(bytes)) : nullptr; }
};

template <class Client>
struct ThreadOf {
  struct Type {};
};
template <class Client>
requires requires { typename Client::Thread; }
struct ThreadOf<Client> {
  using Type = typename Client::Thread;
};

// A hook whose parameters fit neither form is a compile error, not a hook that never runs.
template <class Client, class Hook, class... Arguments>
auto call(Client& client, Hook hook, Arguments&&... arguments) {
  if constexpr (std::is_member_function_pointer_v<Hook>) {
    if constexpr (std::is_invocable_v<Hook, Client&>) {
      return (client.*hook)();
    } else {
      return (client.*hook)(arguments...);
    }
  } else if constexpr (std::is_invocable_v<Hook>) {
    return hook();
  } else {
    return hook(arguments...);
  }
}

#define MONITOR_HAS_HOOK_(hook) (requires { &Client::hook; })
#define MONITOR_CALL_HOOK_(hook, ...) \
  if constexpr (MONITOR_HAS_HOOK_(hook)) call(object(), &Client::hook __VA_OPT__(, ) __VA_ARGS__)
#define MONITOR_FORWARD_HOOK_(hook)                                                            \
  if constexpr (MONITOR_HAS_HOOK_(hook)) {                                                     \
    made.hook = [](auto... arguments) { return call(object(), &Client::hook, arguments...); }; \
  }

template <class Client>
struct Binding {
  using Thread = typename ThreadOf<Client>::Type;
  static_assert(alignof(Thread) <= 64, "per-thread state is aligned to 64 bytes at most");

  // The first hook comes while the process has one monitored thread, so this cannot race.
  static Client& object() {
    static Box<Client> box;
    return box.full ? *box.get() : box.fill();
  }

  static Box<Thread>* thread_box() {
    return static_cast<Box<Thread>*>(monitor_thread_storage(&table));
  }

  static void* begin_thread(int /*number*/, void* /*data*/) {
    if (Box<Thread>* box = thread_box()) {
      [[maybe_unused]] Thread& thread = box->fill();
      MONITOR_CALL_HOOK_(init_thread, thread);
    }
    return nullptr;
  }

  static void end_thread(void* /*data*/) {
    Box<Thread>* box = thread_box();
    Thread* thread = box != nullptr ? box->get() : nullptr;
    if (thread == nullptr) return;
    MONITOR_CALL_HOOK_(fini_thread, *thread);
    box->full = false;
    thread->~Thread();
  }

  static void* begin_process(int* argc, [[maybe_unused]] char** argv, void* /*data*/) {
    object();
    [[maybe_unused]] const int count = *argc;
    MONITOR_CALL_HOOK_(init_process, count, argv);
    return monitor_get_thread_num() == 0 ? begin_thread(0, nullptr) : nullptr;
  }

  static void end_process([[maybe_unused]] int how, void* /*data*/) {
    end_thread(nullptr);
    MONITOR_CALL_HOOK_(fini_process, how);
  }

  static constexpr monitor_client make_table() {
    monitor_client made{};
    made.version = MONITOR_CLIENT_VERSION;
    made.name = "a C++ client";
    made.thread_storage_size = sizeof(Box<Thread>);
    made.init_process = begin_process;
    made.fini_process = end_process;
    made.init_thread = begin_thread;
    made.fini_thread = end_thread;
    if constexpr (MONITOR_HAS_HOOK_(pre_fork)) {
      made.pre_fork = []() -> void* {
        MONITOR_CALL_HOOK_(pre_fork);
        return nullptr;
      };
    }
    if constexpr (MONITOR_HAS_HOOK_(post_fork)) {
      made.post_fork = [](pid_t child, void*) { MONITOR_CALL_HOOK_(post_fork, child); };
    }
    if constexpr (MONITOR_HAS_HOOK_(thread_pre_create)) {
      made.thread_pre_create = []() -> void* {
        MONITOR_CALL_HOOK_(thread_pre_create);
        return nullptr;
      };
    }
    if constexpr (MONITOR_HAS_HOOK_(thread_post_create)) {
      made.thread_post_create = [](void*) { MONITOR_CALL_HOOK_(thread_post_create); };
    }
    MONITOR_FORWARD_HOOK_(init_library)
    MONITOR_FORWARD_HOOK_(fini_library)
    MONITOR_FORWARD_HOOK_(start_main_init)
    MONITOR_FORWARD_HOOK_(at_main)
    MONITOR_FORWARD_HOOK_(begin_process_exit)
    MONITOR_FORWARD_HOOK_(init_thread_support)
    MONITOR_FORWARD_HOOK_(reset_stacksize)
    MONITOR_FORWARD_HOOK_(pre_dlopen)
    MONITOR_FORWARD_HOOK_(dlopen)
    MONITOR_FORWARD_HOOK_(dlclose)
    MONITOR_FORWARD_HOOK_(post_dlclose)
    MONITOR_FORWARD_HOOK_(mpi_pre_init)
    MONITOR_FORWARD_HOOK_(init_mpi)
    MONITOR_FORWARD_HOOK_(fini_mpi)
    MONITOR_FORWARD_HOOK_(mpi_post_fini)
    return made;
  }

  static const monitor_client table;
};

#undef MONITOR_FORWARD_HOOK_
#undef MONITOR_CALL_HOOK_
#undef MONITOR_HAS_HOOK_

template <class Client>
constinit const monitor_client Binding<Client>::table = make_table();

}  // namespace detail

// The client's one object. It is built before its first hook and never destroyed.
template <class Client>
Client& client() {
  return detail::Binding<Client>::object();
}

// The calling thread's state, or null outside its init_thread .. fini_thread. Signal-safe.
template <class Client>
typename Client::Thread* thread_state() {
  auto* box = detail::Binding<Client>::thread_box();
  return box != nullptr ? box->get() : nullptr;
}

}  // namespace monitor
#pragma GCC visibility pop

// Registers a class, named without a namespace.
#define MONITOR_REGISTER(Client) MONITOR_CLIENT(Client, monitor::detail::Binding<Client>::table)
