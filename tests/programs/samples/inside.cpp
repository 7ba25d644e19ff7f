// inside WHAT PLUGIN: three threads spend their time in one part of the runtime that holds locks or
// rewrites the stack.
#include <dlfcn.h>
#include <link.h>
#include <monitor/trace.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>
#include <thread>

#include "work.h"

extern "C" void __register_frame(const void* table);

namespace {

const char* plugin_path;

void allocate() {
  for (size_t size = 1; size < 1 << 20; size *= 2) {
    void* volatile block = malloc(size);
    free(block);
  }
}

void load() {
  void* const plugin = dlopen(plugin_path, RTLD_LAZY);
  if (plugin == nullptr) abort();
  reinterpret_cast<void (*)(long)>(dlsym(plugin, "run"))(1000);
  dlclose(plugin);
  dl_iterate_phdr([](dl_phdr_info*, size_t, void*) { return spin(1000), 0; }, nullptr);
}

DISTINCT void throw_from(int depth) {
  const std::string cleaned_up(100, 'x');
  if (depth == 0) throw std::runtime_error(cleaned_up);
  throw_from(depth - 1);
}

void throw_and_catch() {
  try {
    throw_from(5);
  } catch (const std::runtime_error&) {
    KEEP_FRAME();
  }
}

// Once a table is registered, as a JIT compiler does it, libgcc takes a lock in every throw.
void register_empty_table() {
  static const uint32_t table[] = {12, 0, 0x78010001, 0x10, 0};
  __register_frame(table);
}

void fork_and_wait() {
  const pid_t child = fork();
  if (child == 0) {
    // A child that ended at a tick would keep its parent between ticks for ever.
    spin(500000);
    _exit(7);
  }
  int status = 0;
  if (waitpid(child, &status, 0) != child || WEXITSTATUS(status) != 7) abort();
}

void annotate() {
  for (int i = 0; i < 100; ++i) {
    MONITOR_TRACE_BEGIN("step");
    MONITOR_TRACE_END("step");
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  plugin_path = argv[2];
  register_empty_table();
  struct Part {
    void (*step)();
    int cpu_ms;
  };
  const Part part = std::map<std::string, Part>{
      {"malloc", {allocate, 100}},
      {"dlopen", {load, 150}},
      {"throw", {throw_and_catch, 150}},
      {"fork", {fork_and_wait, 20}},
      {"recorder",
       {annotate, 30}}}.at(argv[1]);
  long steps[3] = {};
  std::thread threads[3];
  for (int i = 0; i < 3; ++i) {
    threads[i] = std::thread([&, i] { FOR_CPU_MS(part.cpu_ms) part.step(), ++steps[i]; });
  }
  for (std::thread& thread : threads) thread.join();
  printf("%ld\n", steps[0] + steps[1] + steps[2]);
}
