// expands_words WORDS: prints what wordexp makes of them.
#include "common.h"

#include <wordexp.h>

int main(int argc, char** argv) {
  wordexp_t words;
  EXPECT(wordexp(argv[1], &words, 0) == 0);
  for (size_t i = 0; i < words.we_wordc; ++i) PRINT("[%s]", words.we_wordv[i]);
}
