#include "tests/core/event_log.hpp"

#include <map>
#include <sstream>
#include <utility>

#include "tests/support/text.hpp"

namespace lifeline::test {
namespace {

// Follows the callbacks of one pid.
class Pairing {
 public:
  // Returns what is wrong with the event, or null.
  const char* check(const Event& event) {
    if (event.name == "init_process") return begin_process(event);
    if (event.name == "fini_process") return end_process();
    if (event.name == "init_thread") {
      const bool is_new = threads_.emplace(event.tid, event.value).second;
      return alive && is_new ? nullptr : "outside the process's span, or twice";
    }
    if (event.name == "fini_thread") return end_thread(event);
    std::vector<long>& open = open_[event.tid];
    if (event.name == "pre_fork" || event.name == "pre_create") open.push_back(event.value);
    if (event.name != "post_fork" && event.name != "post_create") return nullptr;
    if (open.empty() || open.back() != event.value) return "without its data";
    open.pop_back();
    return alive ? nullptr : "after fini_process";
  }

  bool alive = false;

 private:
  const char* begin_process(const Event& event) {
    main_data_ = event.value;
    return std::exchange(alive, true) ? "twice" : nullptr;
  }

  const char* end_process() {
    const bool had_threads = !std::exchange(threads_, {}).empty();
    if (!std::exchange(alive, false)) return "without init_process";
    return had_threads ? "while a thread is owed its fini_thread" : nullptr;
  }

  const char* end_thread(const Event& event) {
    if (!alive) return "after fini_process";
    const long expected =
        event.tid == event.pid ? std::exchange(main_data_, 0) : threads_[event.tid];
    threads_.erase(event.tid);
    return event.value == expected ? nullptr : "twice, or with the wrong data";
  }

  long main_data_ = 0;
  std::map<pid_t, long> threads_;
  std::map<pid_t, std::vector<long>> open_;
};

}  // namespace

EventLog::EventLog(std::string text) : text_(std::move(text)) {
  std::istringstream lines(text_);
  for (Event event{}; lines >> event.pid >> event.tid >> event.name >> event.value;) {
    events_.push_back(event);
  }
}

std::vector<long> EventLog::values(const std::string& name) const {
  std::vector<long> found;
  for (const Event& event : events_) {
    if (event.name == name) found.push_back(event.value);
  }
  return found;
}

std::string EventLog::sequence(const std::string& names) const {
  std::vector<std::string> found;
  for (const Event& event : events_) {
    if (event.pid == events_.front().pid && contains(' ' + names + ' ', ' ' + event.name + ' ')) {
      found.push_back(event.name);
    }
  }
  return join(found, " ");
}

std::string EventLog::broken_promises() const {
  std::string faults = count("init_process") == 0 ? "no init_process\n" : "";
  std::map<pid_t, Pairing> processes;
  for (const Event& event : events_) {
    if (const char* fault = processes[event.pid].check(event)) {
      faults += event.name + " on " + std::to_string(event.tid) + ' ' + fault + '\n';
    }
  }
  for (const auto& [pid, process] : processes) {
    if (process.alive) faults += "no fini_process in " + std::to_string(pid) + '\n';
  }
  return faults;
}

}  // namespace lifeline::test
