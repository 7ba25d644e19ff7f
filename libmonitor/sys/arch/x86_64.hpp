#pragma once

#include <ucontext.h>

#include <cerrno>
#include <cstdint>

namespace lifeline::sys::arch {

inline long system_call(long number, long a = 0, long b = 0, long c = 0, long d = 0, long e = 0,
                        long f = 0) {
  register long r10 asm("r10") = d;
  register long r8 asm("r8") = e;
  register long r9 asm("r9") = f;
  asm volatile("syscall"
               : "+a"(number)
               : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
               : "rcx", "r11", "memory");
  return number;
}

inline uintptr_t program_counter(const ucontext_t& context) {
  return context.uc_mcontext.gregs[REG_RIP];
}

inline uintptr_t stack_pointer(const ucontext_t& context) {
  return context.uc_mcontext.gregs[REG_RSP];
}

// The system call that the kernel will restart when this handler returns, or -1.
inline long call_to_restart(const ucontext_t& context) {
  const greg_t* registers = context.uc_mcontext.gregs;
  // The instruction leaves its own end in rcx, and a restart steps back over it.
  return registers[REG_RCX] == registers[REG_RIP] + 2 ? registers[REG_RAX] : -1;
}

// Makes that call fail with EINTR instead.
inline void cancel_restart(ucontext_t& context) {
  context.uc_mcontext.gregs[REG_RIP] += 2;
  context.uc_mcontext.gregs[REG_RAX] = -EINTR;
}

// How many words the frames of libc's raise take, at most.
inline constexpr int raise_frame_words = 20;

}  // namespace lifeline::sys::arch

// The first symbol version of this processor's glibc.
#define LIFELINE_GLIBC_BASE "GLIBC_2.2.5"
// That of a function which glibc 2.10 added.
#define LIFELINE_GLIBC_2_10 "GLIBC_2.10"

// Body of a function (argument, function, stack top) that calls function(argument) on that stack.
#define LIFELINE_ASM_CALL_ON_STACK                                         \
  "endbr64\n push %rbp\n .cfi_def_cfa_offset 16\n .cfi_offset %rbp, -16\n" \
  "mov %rsp, %rbp\n .cfi_def_cfa_register %rbp\n"                          \
  "mov %rdx, %rsp\n call *%rsi\n"                                          \
  "leave\n .cfi_def_cfa %rsp, 8\n ret\n"

// Body that calls `choose` with its own arguments, then jumps to the function that it returned,
// with every argument and the return address as they came.
#define LIFELINE_ASM_JUMP(choose)                                                           \
  "endbr64\n sub $184, %rsp\n .cfi_adjust_cfa_offset 184\n"                                 \
  ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n movaps %xmm\\n, 16 * \\n(%rsp)\n .endr\n"               \
  "mov %rdi, 128(%rsp)\n mov %rsi, 136(%rsp)\n mov %rdx, 144(%rsp)\n mov %rcx, 152(%rsp)\n" \
  "mov %r8, 160(%rsp)\n mov %r9, 168(%rsp)\n mov %rax, 176(%rsp)\n"                         \
  "call " choose                                                                            \
  "\n mov %rax, %r11\n"                                                                     \
  ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n movaps 16 * \\n(%rsp), %xmm\\n\n .endr\n"               \
  "mov 128(%rsp), %rdi\n mov 136(%rsp), %rsi\n mov 144(%rsp), %rdx\n mov 152(%rsp), %rcx\n" \
  "mov 160(%rsp), %r8\n mov 168(%rsp), %r9\n mov 176(%rsp), %rax\n"                         \
  "add $184, %rsp\n .cfi_adjust_cfa_offset -184\n jmp *%r11\n"

// Body of vfork: token = before(), the system call, and in the parent after(result, token). The
// child overwrites the stack, so the return address and the token, of two words, wait in registers.
// The child leaves by a jump, which keeps the parent's entry on a shadow stack.
#define LIFELINE_ASM_VFORK(before, after)                                    \
  "endbr64\n push %rax\n .cfi_adjust_cfa_offset 8\n call " before            \
  "\n pop %rdi\n .cfi_adjust_cfa_offset -8\n mov %rax, %rsi\n"               \
  "pop %rdi\n .cfi_adjust_cfa_offset -8\n .cfi_register %rip, %rdi\n"        \
  "mov $58, %eax\n syscall\n test %eax, %eax\n jnz 1f\n notrack jmp *%rdi\n" \
  "1: push %rdi\n .cfi_adjust_cfa_offset 8\n .cfi_offset %rip, -8\n"         \
  "mov %rax, %rdi\n jmp " after "\n"
