// What the logging client wrote, and the promises that every such log must keep.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace lifeline::test {

struct Event {
  pid_t pid;
  pid_t tid;
  std::string name;
  long value;
};

class EventLog {
 public:
  explicit EventLog(std::string text);

  const std::string& text() const { return text_; }
  int count(const std::string& name) const { return static_cast<int>(values(name).size()); }
  std::vector<long> values(const std::string& name) const;

  // Those of `names` that the first process logged, in their order, joined by spaces.
  std::string sequence(const std::string& names) const;

  // One line for each callback that lacks its counterpart or comes out of turn.
  std::string broken_promises() const;

 private:
  std::string text_;
  std::vector<Event> events_;
};

}  // namespace lifeline::test
