// x86_64.hpp documents these names.
#pragma once

#include <ucontext.h>

#include <cerrno>
#include <cstdint>

namespace lifeline::sys::arch {

inline long system_call(long number, long a = 0, long b = 0, long c = 0, long d = 0, long e = 0,
                        long f = 0) {
  register long x8 asm("x8") = number;
  register long x0 asm("x0") = a;
  register long x1 asm("x1") = b;
  register long x2 asm("x2") = c;
  register long x3 asm("x3") = d;
  register long x4 asm("x4") = e;
  register long x5 asm("x5") = f;
  asm volatile("svc 0"
               : "+r"(x0)
               : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
               : "memory");
  return x0;
}

inline uintptr_t program_counter(const ucontext_t& context) { return context.uc_mcontext.pc; }

inline uintptr_t stack_pointer(const ucontext_t& context) { return context.uc_mcontext.sp; }

inline long call_to_restart(const ucontext_t& context) {
  constexpr uint32_t svc = 0xd4000001;
  const bool at_call = *reinterpret_cast<const uint32_t*>(context.uc_mcontext.pc) == svc;
  return at_call ? static_cast<long>(context.uc_mcontext.regs[8]) : -1;
}

inline void cancel_restart(ucontext_t& context) {
  context.uc_mcontext.pc += 4;
  context.uc_mcontext.regs[0] = -EINTR;
}

inline constexpr int raise_frame_words = 40;

}  // namespace lifeline::sys::arch

#define LIFELINE_GLIBC_BASE "GLIBC_2.17"
#define LIFELINE_GLIBC_2_10 LIFELINE_GLIBC_BASE

// `hint 34` is the landing pad of branch target identification.
#define LIFELINE_ASM_CALL_ON_STACK                                                         \
  "hint 34\n stp x29, x30, [sp, -16]!\n .cfi_def_cfa_offset 16\n"                          \
  ".cfi_offset x29, -16\n .cfi_offset x30, -8\n mov x29, sp\n .cfi_def_cfa_register x29\n" \
  "mov sp, x2\n blr x1\n mov sp, x29\n ldp x29, x30, [sp], 16\n"                           \
  ".cfi_def_cfa sp, 0\n .cfi_restore x29\n .cfi_restore x30\n ret\n"

#define LIFELINE_ASM_JUMP(choose)                                                               \
  "hint 34\n stp x29, x30, [sp, -208]!\n .cfi_def_cfa_offset 208\n .cfi_offset x30, -200\n"     \
  "stp x0, x1, [sp, 16]\n stp x2, x3, [sp, 32]\n stp x4, x5, [sp, 48]\n stp x6, x7, [sp, 64]\n" \
  "stp q0, q1, [sp, 80]\n stp q2, q3, [sp, 112]\n stp q4, q5, [sp, 144]\n"                      \
  "stp q6, q7, [sp, 176]\n bl " choose                                                          \
  "\n mov x16, x0\n"                                                                            \
  "ldp x0, x1, [sp, 16]\n ldp x2, x3, [sp, 32]\n ldp x4, x5, [sp, 48]\n ldp x6, x7, [sp, 64]\n" \
  "ldp q0, q1, [sp, 80]\n ldp q2, q3, [sp, 112]\n ldp q4, q5, [sp, 144]\n"                      \
  "ldp q6, q7, [sp, 176]\n ldp x29, x30, [sp], 208\n .cfi_def_cfa_offset 0\n"                   \
  ".cfi_restore x30\n br x16\n"

// clone(CLONE_VM | CLONE_VFORK | SIGCHLD) on the same stack; the token waits in x9 and x10.
#define LIFELINE_ASM_VFORK(before, after)                                               \
  "hint 34\n stp x29, x30, [sp, -16]!\n .cfi_def_cfa_offset 16\n .cfi_offset x30, -8\n" \
  "bl " before                                                                          \
  "\n ldp x29, x30, [sp], 16\n .cfi_def_cfa_offset 0\n .cfi_restore x30\n"              \
  "mov x9, x0\n mov x10, x1\n mov x0, 0x4111\n mov x1, sp\n mov x8, 220\n svc 0\n"      \
  "cbnz x0, 1f\n ret\n 1: mov x1, x9\n mov x2, x10\n b " after "\n"
