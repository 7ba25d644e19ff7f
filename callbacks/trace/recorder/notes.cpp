#include <sys/stat.h>

#include "callbacks/trace/format/records/process.hpp"
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/files.hpp"
#include "callbacks/trace/recorder/source.hpp"
#include "libmonitor/sys/diagnostics.hpp"

namespace lifeline::trace {

void note(std::string_view text) { emit(format::Note{text}); }

void warn(std::string_view text) {
  note(text);
  // Past a file size limit, the message would kill the program.
  struct stat error {};
  if (soft_limit(RLIMIT_FSIZE) != RLIM_INFINITY &&
      sys::call(SYS_fstat, STDERR_FILENO, &error) == 0 && S_ISREG(error.st_mode)) {
    return;
  }
  format::FixedText<400> line;
  sys::say("monitor-trace: ", (line << text).c_str());
}

}  // namespace lifeline::trace
