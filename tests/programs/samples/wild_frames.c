// Works where the unwind table lies, and in generated code with no table and a wild frame pointer.
#include <string.h>
#include <sys/mman.h>

#include "work.h"

// count_down(steps, wild) holds `wild` in the frame pointer, and claims that its frame is there.
#if defined(__x86_64__)
#define BODY \
  "push %rbp\n mov %rsi, %rbp\n .cfi_def_cfa %rbp, 16\n 1: dec %rdi\n jnz 1b\n pop %rbp\n ret\n"
#else
#define BODY                                                                                     \
  "mov x2, x29\n mov x29, x1\n .cfi_def_cfa x29, 16\n .cfi_offset x30, -8\n 1: subs x0, x0, 1\n" \
  "b.ne 1b\n mov x29, x2\n ret\n"
#endif
__asm__(
    ".text\n .globl count_down, count_down_end\n .type count_down, %function\n"
    "count_down:\n .cfi_startproc\n" BODY
    ".cfi_endproc\n .size count_down, . - count_down\n count_down_end:");

typedef void CountDown(long steps, const void* wild);
extern CountDown count_down;
extern const char count_down_end[];

int main(void) {
  enum { page = 1 << 16 };
  char* const pages =
      mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  memcpy(pages, (const void*)count_down, count_down_end - (const char*)count_down);
  __builtin___clear_cache(pages, pages + page);
  if (mprotect(pages, page, PROT_READ | PROT_EXEC) != 0) return 1;
  mprotect(pages + page, page, PROT_NONE);

  const void* loop[2] = {loop, (const char*)count_down + 8};
  const void* const wild[] = {NULL,         (void*)-16,        (void*)0x12345678,
                              pages + page, pages + page - 12, loop};
  for (size_t i = 0; i < sizeof wild / sizeof *wild; ++i) {
    FOR_CPU_MS(20) count_down(100000, wild[i]);
    FOR_CPU_MS(20)((CountDown*)pages)(100000, wild[i]);
  }
  puts("done");
}
