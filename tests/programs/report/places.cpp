// Prints: the offset of a return address inside an inlined call, the line there, the line of the
// inlined call, and the offset of a variable.

#include <cstdint>
#include <cstdio>

extern "C" char __executable_start[];

namespace shapes {

int lines[4];
void* return_address;

[[gnu::noinline]] int callee(int line) {
  return_address = __builtin_return_address(0);
  return line;
}

[[gnu::always_inline]] inline void inlined(int place) { lines[place] = callee(__LINE__); }

[[gnu::noinline]] void outer(int place) { inlined(place), lines[1] = __LINE__; }

}  // namespace shapes

int main(int argc, char**) {
  const auto offset = [](const void* address) {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(__executable_start);
  };
  shapes::outer(argc - 1);
  std::printf("%zu %d %d %zu", offset(shapes::return_address), shapes::lines[0], shapes::lines[1],
              offset(shapes::lines));
}
