/* Runs empty parallel regions on two threads: 200,000 of one, or with an argument, of two in turn.
 */
static void nothing(void) { __asm__ volatile(""); }

int main(int argc, char** argv) {
  const int alternating = argc > 1 && argv[1] != 0;
  for (int i = 0; i < 200000; ++i) {
    if (alternating && i % 2 != 0) {
#pragma omp parallel num_threads(2)
      nothing();
    } else {
#pragma omp parallel num_threads(2)
      nothing(), nothing();
    }
  }
}
