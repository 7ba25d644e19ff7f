// Instrumented functions that return, throw and jump.
#include <csetjmp>

namespace demo {

std::jmp_buf target;

int recurse(int depth) { return depth == 0 ? 0 : 1 + recurse(depth - 1); }

void throws() { throw 1; }
void catches() try { throws(); } catch (int) {
}

void jumps() { std::longjmp(target, 1); }
void passes() { jumps(); }
void lands() {
  if (setjmp(target) == 0) passes();
}

}  // namespace demo

int main() {
  for (int i = 0; i < 10; ++i) {
    demo::catches();
    demo::lands();
  }
  return demo::recurse(99) != 99;
}
