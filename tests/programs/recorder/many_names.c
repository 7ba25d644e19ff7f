/* More regions than the short form can number, and a name longer than a small buffer. */
#include "support.h"

int main(void) {
  static char name[6001];
  for (int i = 0; i < 20000; ++i) {
    snprintf(name, sizeof name, "n%d", i);
    REGIONS(name, 2)
  }
  memset(name, 'x', sizeof name - 1);
  REGIONS(name, 1)
}
