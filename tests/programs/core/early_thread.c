// Linked with the library that runs a thread before the core's constructor.
#include "common.h"

int library_answer(void);

int main(void) { PRINT("%d\n", library_answer()); }
