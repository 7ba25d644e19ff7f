#pragma once

#include <stdexcept>
#include <string>

namespace lifeline {

// A failure of monitor-trace itself. The message names the cause and, where there is one, the
// remedy; main prints it and exits with the status.
class Failure : public std::runtime_error {
 public:
  static constexpr int own_failure = 125;

  explicit Failure(const std::string& message, int status = own_failure)
      : std::runtime_error(message), status_(status) {}

  int status() const { return status_; }

 private:
  int status_;
};

}  // namespace lifeline
