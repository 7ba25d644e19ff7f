#include "tools/monitor-trace/launch/papi.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>

#include "callbacks/trace/format/counter_choice.hpp"
#include "callbacks/trace/format/papi_library.hpp"

namespace lifeline::launch {
namespace {

// Leaves no descriptor behind for the program.
class Papi {
 public:
  Papi() {
    if (!papi_.bind(format::PapiLibrary::open())) {
      failure_ = "libpapi cannot be loaded (install PAPI, or add its folder to LD_LIBRARY_PATH)";
    } else if (const int status = papi_.initialise(); status != PAPI_OK) {
      failure_ = fmt::format("PAPI does not start ({})", text_of(status));
    }
  }
  ~Papi() {
    if (failure_.empty()) papi_.PAPI_shutdown();
  }
  Papi(const Papi&) = delete;
  Papi& operator=(const Papi&) = delete;

  const std::string& failure() const { return failure_; }
  const format::PapiLibrary* operator->() const { return &papi_; }

  std::string text_of(int status) const {
    const char* const text = papi_.PAPI_strerror(status);
    return text != nullptr ? text : fmt::format("error {}", status);
  }

  int try_counting(const std::vector<int>& codes) const {
    int set = PAPI_NULL;
    const int status = papi_.start(codes.data(), codes.size(), set);
    if (status == PAPI_OK) papi_.discard(set);
    return status;
  }

  // Why the processor's own counters are off, or empty.
  std::string processor_problem() const {
    const PAPI_component_info_t* const processor = papi_.PAPI_get_component_info(0);
    if (processor == nullptr || processor->disabled == 0) return {};
    int paranoid = 0;
    std::ifstream("/proc/sys/kernel/perf_event_paranoid") >> paranoid;
    return fmt::format("{}; {}", processor->disabled_reason,
                       paranoid > 2 && geteuid() != 0
                           ? "set kernel.perf_event_paranoid to 2 or less"
                           : "a virtual machine or container may hide the processor's counters");
  }

  // Prints those events of a component, from `code` on, that really count. Returns how many do not.
  int list(int component, int code) const {
    int unavailable = 0;
    for (int next = PAPI_ENUM_FIRST; papi_.PAPI_enum_cmp_event(&code, next, component) == PAPI_OK;
         next = PAPI_ENUM_EVENTS) {
      PAPI_event_info_t event{};
      if (papi_.PAPI_get_event_info(code, &event) != PAPI_OK || try_counting({code}) != PAPI_OK) {
        ++unavailable;
      } else {
        fmt::print("  {:<36}  {:.60}\n", event.symbol, event.long_descr);
      }
    }
    return unavailable;
  }

 private:
  format::PapiLibrary papi_;
  std::string failure_;
};

}  // namespace

std::string papi_problem(const std::vector<std::string_view>& names) {
  const Papi papi;
  if (!papi.failure().empty()) {
    return fmt::format("counter '{}' is not built in, and {}", names.front(), papi.failure());
  }
  std::vector<int> codes;
  for (const std::string_view name : names) {
    std::string spelled;
    for (const char c : name) spelled += format::CounterChoice::papi_letter(name, c);
    int code = 0;
    const bool known = papi->PAPI_event_name_to_code(spelled.c_str(), &code) == PAPI_OK;
    if (const int status = known ? papi.try_counting({code}) : PAPI_ENOEVNT; status != PAPI_OK) {
      const std::string processor = papi.processor_problem();
      return fmt::format("counter '{}' is {} (PAPI: {})", name,
                         known ? "not available here" : "unknown here",
                         processor.empty() ? papi.text_of(status) : processor);
    }
    codes.push_back(code);
    if (const int status = papi.try_counting(codes); status != PAPI_OK) {
      return fmt::format("counter '{}' needs a run apart from those before it (PAPI: {})", name,
                         papi.text_of(status));
    }
  }
  return {};
}

void list_papi_counters() {
  const Papi papi;
  if (!papi.failure().empty()) return fmt::print("There are no others: {}.\n", papi.failure());

  fmt::print("PAPI presets:\n");
  if (const int missing = papi.list(0, PAPI_PRESET_MASK); missing > 0) {
    fmt::print("  {} are not available on this processor.\n", missing);
  }
  if (const std::string problem = papi.processor_problem(); !problem.empty()) {
    fmt::print("  None works: {}.\n", problem);
  }
  for (int i = 0; i < papi->PAPI_num_components(); ++i) {
    const PAPI_component_info_t& component = *papi->PAPI_get_component_info(i);
    fmt::print("\nPAPI component {}:\n", component.name);
    if (component.disabled != 0) {
      fmt::print("  Off: {}\n", component.disabled_reason);
    } else if (component.num_native_events == 0) {
      fmt::print("  It has no events.\n");
    } else if (const int missing = papi.list(i, PAPI_NATIVE_MASK); missing > 0) {
      fmt::print("  {} events need a qualifier, a permission or other hardware.\n", missing);
    }
  }
}

}  // namespace lifeline::launch
