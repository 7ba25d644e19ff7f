// races ROUNDS [planted]: drives the registry, the shootdown and the recorder from many threads,
// under ThreadSanitizer. Prints how many regions it recorded.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <monitor/client.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cstdio>
#include <string>

#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/regions.hpp"
#include "callbacks/trace/recorder/sections.hpp"
#include "libmonitor/lifecycle/exec.hpp"

using namespace lifeline;

namespace {

// Relaxed, so that the test itself orders nothing.
constexpr auto relaxed = std::memory_order_relaxed;
std::atomic<long> regions{0};
std::atomic<bool> stopping{false};

// An unmonitored thread records to its very end. Its slot is taken again on the word of the kernel
// or of libc that the thread is gone, which the sanitizer cannot see: under this lock, or by a new
// thread after the first client's init_thread.
std::atomic<int> farewells{0};
struct Farewell {
  bool is_due = false;

  ~Farewell() {
    if (!is_due) return;
    const trace::ProcessLock lock;
    ++farewells;
  }
};
thread_local Farewell farewell;

// A client with plain data, which only the core's promises keep in order.
struct Life {
  int stage;
};
int process_generation = 0;

extern const monitor_client witness;
Life& life() { return *static_cast<Life*>(monitor_thread_storage(&witness)); }

constexpr monitor_client witness = [] {
  monitor_client table{};
  table.version = MONITOR_CLIENT_VERSION;
  table.name = "witness";
  table.thread_storage_size = sizeof(Life);
  table.init_process = [](int*, char**, void* data) { return ++process_generation, data; };
  table.init_thread = [](int, void* data) {
    life().stage = process_generation + farewells;
    return data;
  };
  table.fini_thread = [](void*) { life().stage -= process_generation; };
  table.fini_process = [](int, void*) { ++process_generation; };
  return table;
}();

// The sanitizer runs a handler late, even where the recorder has blocked signals since. So the
// shootdown is kept out of here.
void record(unsigned& seed, int count) {
  monitor_block_shootdown();
  const std::string name = "work " + std::to_string(rand_r(&seed) % 300);
  const trace::RegionId region = trace::define_region(trace::RegionKind::annotation, name);
  static constinit trace::RegionsByAddress places{trace::RegionKind::function, "place"};
  const trace::Scope place(places.at(reinterpret_cast<char*>(&record) + rand_r(&seed) % 100));
  for (int i = 0; i < count; ++i) const trace::Scope scope(region);
  regions.fetch_add(count + 1, relaxed);
  farewell.is_due = trace::this_thread.slot->retired;
}

void work(unsigned& seed, int most) {
  record(seed, rand_r(&seed) % most);
  monitor_unblock_shootdown();
}

void* live_briefly(void* number) {
  auto seed = static_cast<unsigned>(reinterpret_cast<uintptr_t>(number));
  work(seed, 10);
  if (seed % 4 == 0) pthread_exit(nullptr);
  return nullptr;
}

pthread_t start(void* (*routine)(void*), long number) {
  pthread_t thread{};
  pthread_create(&thread, nullptr, routine, reinterpret_cast<void*>(number));
  return thread;
}

void fail_to_exec() {
  core::exec("nothing", true, [] { return -1; });
}

void* churn(void* number) {
  auto seed = static_cast<unsigned>(reinterpret_cast<uintptr_t>(number));
  do {
    const pthread_t first = start(live_briefly, rand_r(&seed));
    const pthread_t second = start(live_briefly, rand_r(&seed));
    work(seed, 3000);
    if (rand_r(&seed) % 16 == 0) fail_to_exec();
    pthread_join(first, nullptr);
    pthread_join(second, nullptr);
  } while (!stopping.load(relaxed));
  return nullptr;
}

void* doze(void* /*argument*/) {
  for (;;) usleep(500);
}

void plant_race() {
  static long unguarded = 0;
  static std::atomic<bool> written{false};
  const auto write = [](void*) {
    ++unguarded;
    written.store(true, relaxed);
    return doze(nullptr);
  };
  pthread_detach(start(write, 0));
  while (!written.load(relaxed)) usleep(100);
  std::printf("%ld\n", unguarded);
}

// The sanitizer does not know of the shootdown's second signal, 33, whose handler could enter the
// sanitizer while it holds a lock. That one is not sent.
bool drop_reminders() {
  sock_filter steps[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_rt_tgsigqueueinfo, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 33, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  const sock_fprog filter{std::size(steps), steps};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

}  // namespace

MONITOR_CLIENT(witness, witness);

int main(int argc, char** argv) {
  if (!drop_reminders()) {
    std::perror("seccomp");
    return 77;
  }
  const int rounds = std::stoi(argv[1]);
  if (argc > 2) plant_race();
  pthread_t churners[4];
  for (long i = 0; i < 4; ++i) churners[i] = start(churn, i);
  for (long i = 0; i < 2; ++i) pthread_detach(start(doze, i));
  for (int round = 0; round < rounds; ++round) {
    usleep(5000);
    fail_to_exec();
  }
  stopping.store(true, relaxed);
  for (const pthread_t thread : churners) pthread_join(thread, nullptr);
  std::printf("%ld\n", regions.load());
}
