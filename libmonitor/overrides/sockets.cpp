// The calls that can wait on a socket. SA_RESTART restarts them after a signal of ours, unless the
// socket has a timeout. Then the wait goes on here, for the time that is left.
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include "libmonitor/overrides/resume.hpp"
#include "libmonitor/overrides/shim.hpp"

// The fortified names, which the headers declare only on request.
extern "C" {
ssize_t __read_chk(int, void*, size_t, size_t);
ssize_t __recv_chk(int, void*, size_t, size_t, int);
ssize_t __recvfrom_chk(int, void*, size_t, size_t, int, sockaddr*, socklen_t*);
}

namespace lifeline::core {
namespace {

enum class Way { in, out, connecting };

// Every read and write looks at the clock, so it is the cheap one, which may lag by a tick.
constexpr clockid_t cheap_clock = CLOCK_MONOTONIC_COARSE;
constexpr int64_t longest_tick = 10'000'000;

// Zero for anything but a socket.
template <class Value>
Value option_of(int socket, int option) {
  Value value{};
  socklen_t size = sizeof value;
  sys::call(SYS_getsockopt, socket, SOL_SOCKET, option, &value, &size);
  return value;
}

// Returns whether to make the call again. If not, errno is what it has to fail with.
[[gnu::cold]] bool await_socket(int socket, Way way, int64_t began) {
  const auto timeout = option_of<timeval>(socket, way == Way::in ? SO_RCVTIMEO : SO_SNDTIMEO);
  if (timeout.tv_sec == 0 && timeout.tv_usec == 0) return false;
  const int64_t seconds = std::min<int64_t>(timeout.tv_sec, INT32_MAX);
  const int64_t left =
      began + longest_tick + sys::to_nanoseconds({seconds, timeout.tv_usec * 1000}) - sys::now();
  if (left > 0) {
    pollfd wanted{socket, static_cast<short>(way == Way::in ? POLLIN : POLLOUT), 0};
    const timespec time = sys::to_timespec(left);
    const int ready =
        resumes<sets_errno, Timeout<2>>(MONITOR_REAL(ppoll), &wanted, 1, &time, nullptr);
    if (ready != 0) return ready > 0;
  }
  const bool goes_on = way == Way::connecting && option_of<int>(socket, SO_DOMAIN) != AF_UNIX;
  errno = goes_on ? EINPROGRESS : EAGAIN;
  return false;
}

template <Way way>
auto uses_socket(auto call, int socket, auto... rest) {
  const int errno_before = errno;
  const int64_t began = sys::now(cheap_clock);
  for (;;) {
    const HandlerWatch handlers;
    const auto result = call(socket, rest...);
    if (!sets_errno(result) || !handlers.saw_only_ours() || !await_socket(socket, way, began)) {
      return result;
    }
    errno = errno_before;
  }
}

}  // namespace
}  // namespace lifeline::core

// clang-format off
LIFELINE_OVERRIDES(
  (accept,         3, uses_socket<Way::in>)
  (accept4,        4, uses_socket<Way::in>)
  (read,           3, uses_socket<Way::in>)
  (__read_chk,     4, uses_socket<Way::in>)
  (readv,          3, uses_socket<Way::in>)
  (recv,           4, uses_socket<Way::in>)
  (__recv_chk,     5, uses_socket<Way::in>)
  (recvfrom,       6, uses_socket<Way::in>)
  (__recvfrom_chk, 7, uses_socket<Way::in>)
  (recvmsg,        3, uses_socket<Way::in>)
  (recvmmsg,       5, uses_socket<Way::in>)
  (connect,        3, uses_socket<Way::connecting>)
  (write,          3, uses_socket<Way::out>)
  (writev,         3, uses_socket<Way::out>)
  (send,           4, uses_socket<Way::out>)
  (sendto,         6, uses_socket<Way::out>)
  (sendmsg,        3, uses_socket<Way::out>)
  (sendmmsg,       4, uses_socket<Way::out>)
  (sendfile,       4, uses_socket<Way::out>)
  (sendfile64,     4, uses_socket<Way::out>))
// clang-format on
