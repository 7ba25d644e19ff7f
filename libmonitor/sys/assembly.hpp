#pragma once

#include "libmonitor/sys/arch/arch.hpp"

// Defines the function `symbol` with one of the bodies in arch/. `binding` is ".globl" or ".weak".
#define LIFELINE_ASM_FUNCTION(binding, symbol, body)                                        \
  __asm__(".pushsection .text\n .balign 16\n" binding " " symbol "\n .type " symbol         \
          ", %function\n" symbol ":\n .cfi_startproc\n" body ".cfi_endproc\n .size " symbol \
          ", . - " symbol "\n .popsection")
