#include "callbacks/trace/sources/openmp/binding.hpp"

#include <dlfcn.h>
#include <monitor/client.h>

#include "callbacks/trace/sources/openmp/loaded_code.hpp"
#include "callbacks/trace/sources/openmp/thread.hpp"
#include "libmonitor/sys/saved_errno.hpp"
#include "libmonitor/sys/symbols.hpp"

namespace lifeline::trace::openmp {
namespace {

// Every runtime defines this, and no tool has a reason to.
constexpr char marker[] = "GOMP_sections_next";

constinit std::atomic<Binding*> bindings{nullptr};

const void* runtime_after(const void* predecessor) {
  return monitor_next_function(predecessor, marker, nullptr);
}

// Calls `matches(runtime)` in load order, and returns the predecessor of the one that does.
template <class Matches>
const void* predecessor_of_runtime(Matches matches) {
  const void* predecessor = &bindings;
  while (const void* const runtime = runtime_after(predecessor)) {
    if (matches(LoadedCode(runtime))) return predecessor;
    predecessor = runtime;
  }
  return nullptr;
}

// Where the loader will bind the module's calls that are still unbound. It alone knows which
// libraries are global, so this costs the program a pending dlerror.
const void* ask_loader(const LoadedCode& module) {
  const void* found = dlsym(RTLD_DEFAULT, marker);
  if (found == nullptr) {
    if (void* const handle =
            monitor_real_dlopen(module.object().dlpi_name, RTLD_LAZY | RTLD_NOLOAD)) {
      found = dlsym(handle, marker);
      monitor_real_dlclose(handle);
    }
  }
  dlerror();
  return predecessor_of_runtime([&](const LoadedCode& runtime) { return runtime.holds(found); });
}

// Null if the module calls no runtime.
const void* predecessor_for(const LoadedCode& module) {
  const void* const first = &bindings;
  bool imports = false;
  const void* found = predecessor_of_runtime([&](const LoadedCode& runtime) {
    bool bound = runtime.begin() == module.begin();
    sys::for_each_import(module.object(), [&](const sys::Import& reference) {
      const std::string_view name = reference.name;
      if (!name.starts_with("GOMP_") && !name.starts_with("omp_")) return;
      imports = true;
      bound = bound || runtime.holds(*reference.place);
    });
    return bound;
  });
  if (found != nullptr || !imports) return found;
  if (runtime_after(runtime_after(first)) != nullptr) found = ask_loader(module);
  return found != nullptr ? found : first;
}

// Threads may fill one binding at the same time; they write the same values.
void fill(Binding& binding, const LoadedCode& module) {
  const unsigned generation = current_generation;
  const void* predecessor = predecessor_for(module);
  binding.calls_runtime = predecessor != nullptr;
  if (predecessor == nullptr) predecessor = &bindings;
  binding.predecessor = predecessor;
  binding.llvm = LoadedCode(runtime_after(predecessor))
                     .holds(monitor_next_function(predecessor, "__kmpc_fork_call", nullptr));
  for (std::atomic<void*>& function : binding.functions) function = nullptr;
  binding.size = module.size();
  binding.generation = generation;
}

const Binding& binding_of_module(const void* code) {
  for (const Binding* binding = bindings; binding != nullptr; binding = binding->next) {
    if (binding->holds(code)) return *binding;
  }
  const sys::SavedErrno saved;
  // Code that was made at run time counts as ours, which calls no runtime.
  LoadedCode module(code);
  if (module.size() == 0) module = LoadedCode(&bindings);

  Binding* binding = bindings;
  while (binding != nullptr && binding->begin != module.begin()) binding = binding->next;
  if (binding == nullptr) {
    binding = static_cast<Binding*>(allocate(sizeof(Binding)));
    if (binding == nullptr) {
      static constinit Binding last_resort{};
      fill(last_resort, module);
      return last_resort;
    }
    binding->begin = module.begin();
    binding->next = bindings;
    while (!bindings.compare_exchange_weak(binding->next, binding)) continue;
  }
  if (binding->generation != current_generation) fill(*binding, module);
  return *binding;
}

// A client of its own, because calls have to be passed on in a process that is not traced too.
constexpr monitor_client unloading_client = [] {
  monitor_client client{};
  client.version = MONITOR_CLIENT_VERSION;
  client.name = "trace-openmp";
  client.post_dlclose = [](void*, int) { ++current_generation; };
  return client;
}();

}  // namespace

void* Binding::resolve(size_t index, const char* name, const char* version) const {
  void* const found = monitor_next_function(predecessor, name, version);
  functions[index] = found;
  return found;
}

const Binding& find_binding(const void* code) {
  const Binding& binding = binding_of_module(code);
  const Binding* const last = last_binding;
  if (binding.calls_runtime) {
    continue_with(binding);
    return binding;
  }
  // Looked up again, in case a library has been unloaded since.
  return last != nullptr ? binding_of_module(reinterpret_cast<const void*>(last->begin)) : binding;
}

}  // namespace lifeline::trace::openmp

MONITOR_CLIENT(trace_openmp, lifeline::trace::openmp::unloading_client);
