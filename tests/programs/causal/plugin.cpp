#include "burn.h"

namespace plugin {

template <class Number>
[[gnu::noinline]] void crunch(Number microseconds, Number times) {
  BURN_US(microseconds * times);
}

}  // namespace plugin

extern "C" void step(long microseconds) { plugin::crunch(microseconds, 1L); }
