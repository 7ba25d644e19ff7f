// A libFuzzer target for the reader, the analyses and the report. Any trace files, joined with
// `cat`, make a seed.

#include <cstddef>
#include <cstdint>

#include "tests/report/fuzz/read_anything.hpp"
#include "tests/support/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const lifeline::test::TempFolder folder;
  lifeline::test::read_anything({reinterpret_cast<const char*>(data), size}, folder.path());
  return 0;
}
