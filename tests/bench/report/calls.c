// 10M function entries and exits, when built with -finstrument-functions.

static volatile int sink;

__attribute__((noinline)) static void leaf(void) { sink = 1; }

__attribute__((noinline)) static void branch(void) {
  for (int i = 0; i < 4; ++i) leaf();
}

int main(void) {
  for (int i = 0; i < 1000000; ++i) branch();
}
