#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <string>

namespace lifeline::reader {

// An executable or shared library as it was when the program ran.
struct Binary {
  std::string path;
  std::string build_id;  // hexadecimal; without one, the size and time identify the file
  uint64_t size = 0;
  uint64_t modified_ns = 0;

  std::string name() const { return path.substr(path.rfind('/') + 1); }
};

// A place in a binary. Unlike an address it means the same in every process of a run.
struct Code {
  static constexpr uint32_t no_binary = UINT32_MAX;

  uint32_t binary = no_binary;  // index into Symbols::binaries
  uint64_t offset = 0;          // the ELF virtual address; the plain address if there is no binary

  // For a return address: a place inside the call instruction.
  Code call_site() const { return {binary, offset == 0 ? 0 : offset - 1}; }

  auto operator<=>(const Code&) const = default;  // NOLINT(modernize-use-nullptr): no pointer
};

struct Frame {
  std::string function;  // demangled; "libfoo.so+0x1234" when the name is not known
  std::string file;      // empty without debug information
  int line = 0;
  bool named = false;  // whether `function` is a real name

  // "solver.c:42", or nothing.
  std::string place() const;
  // "solve (solver.c:42)", or "solve".
  std::string text() const;
};

}  // namespace lifeline::reader

template <>
struct std::hash<lifeline::reader::Code> {
  size_t operator()(const lifeline::reader::Code& code) const {
    return code.offset * 0x9e3779b97f4a7c15 + code.binary;
  }
};
