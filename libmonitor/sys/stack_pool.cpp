#include "libmonitor/sys/stack_pool.hpp"

#include <sys/mman.h>

#include <new>

#include "libmonitor/sys/assembly.hpp"
#include "libmonitor/sys/syscall.hpp"

extern "C" void lifeline_call_on_stack(void* argument, void (*function)(void*), void* top);
LIFELINE_ASM_FUNCTION(".hidden lifeline_call_on_stack\n .globl", "lifeline_call_on_stack",
                      LIFELINE_ASM_CALL_ON_STACK);

namespace lifeline::sys {

StackPool::Stack* StackPool::map_stack() {
  constexpr size_t guard_size = 64 << 10;  // the largest page size
  void* base = map(guard_size + stack_size, PROT_READ | PROT_WRITE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK);
  if (base == nullptr) return nullptr;
  call(SYS_mprotect, base, guard_size, PROT_NONE);
  return new (static_cast<char*>(base) + guard_size + stack_size - sizeof(Stack)) Stack;
}

void StackPool::run_function(void (*function)(void*), void* argument) {
  Stack* stack = spare_.pop();
  if (stack == nullptr) stack = map_stack();
  if (stack == nullptr) return function(argument);
  lifeline_call_on_stack(argument, function, stack);
  spare_.push(stack);
}

}  // namespace lifeline::sys
