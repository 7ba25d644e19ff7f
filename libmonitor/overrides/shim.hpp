// Turns a table of overrides into exported functions. A row is (name, number of parameters,
// policy). The function's type is that of libc's declaration. The policy gets the real function, as
// a Call, and the arguments. In the archive the same row gives the `--wrap` twin, from which
// monitor-link makes its list.
#pragma once

#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <boost/preprocessor/repetition/enum_trailing_params.hpp>
#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/seq/variadic_seq_to_seq.hpp>
#include <tuple>

#include "libmonitor/lifecycle/real.hpp"
#include "libmonitor/lifecycle/start.hpp"
#include "libmonitor/sys/assembly.hpp"

// Obsolete functions need overrides as much as any.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace lifeline::core {

template <class Function>
struct Signature;

template <class Return, class... Parameters>
struct Signature<Return(Parameters...)> {
  using Result = Return;
  template <size_t index>
  using Parameter = std::tuple_element_t<index, std::tuple<Parameters...>>;
};

template <class Function>
struct Call {
  Function* real;
  void* site;  // where the program made the call

  template <class... Arguments>
  auto operator()(Arguments... arguments) const {
    return real(arguments...);
  }
};

}  // namespace lifeline::core

// LIFELINE_SYMBOL(name) is the symbol that an override defines, and LIFELINE_ALSO_FOR_CLIENTS lets
// a client in the same static link wrap the function too (see monitor/interpose.hpp).
#ifdef MONITOR_STATIC
#define LIFELINE_SYMBOL(name) "__wrap_" #name
#define LIFELINE_BINDING ".weak"
#define LIFELINE_ATTRIBUTES __attribute__((weak, visibility("default")))
#define LIFELINE_ALSO_FOR_CLIENTS(name) \
  __asm__(".globl monitor_core_" #name "\n .set monitor_core_" #name ", __wrap_" #name);
#else
#define LIFELINE_SYMBOL(name) #name
#define LIFELINE_BINDING ".globl"
#define LIFELINE_ATTRIBUTES __attribute__((visibility("default")))
#define LIFELINE_ALSO_FOR_CLIENTS(name)
#endif

#define LIFELINE_DEFINE_(result, id, parameters, symbol)                                   \
  extern "C" LIFELINE_ATTRIBUTES result lifeline_override_##id parameters __asm__(symbol); \
  result lifeline_override_##id parameters

// Begins an override that no row can describe, such as a variadic one.
#define LIFELINE_OVERRIDE(result, name, parameters) \
  LIFELINE_ALSO_FOR_CLIENTS(name)                   \
  LIFELINE_DEFINE_(result, name, parameters, LIFELINE_SYMBOL(name))

// An override with one of the bodies in sys/arch.
#define LIFELINE_ASM_OVERRIDE(name, body) \
  LIFELINE_ALSO_FOR_CLIENTS(name)         \
  LIFELINE_ASM_FUNCTION(LIFELINE_BINDING, LIFELINE_SYMBOL(name), body)

#define LIFELINE_PARAMETER_(z, index, id) Signature_##id::Parameter<index> argument##index

#define LIFELINE_SHIM_(id, symbol, arity, ...)                                                   \
  using Function_##id = std::remove_pointer_t<decltype(MONITOR_REAL(id))>;                       \
  using Signature_##id = lifeline::core::Signature<Function_##id>;                               \
  LIFELINE_DEFINE_(Signature_##id::Result, id, (BOOST_PP_ENUM(arity, LIFELINE_PARAMETER_, id)),  \
                   symbol) {                                                                     \
    using namespace lifeline::core;                                                              \
    if (!is_active()) return MONITOR_REAL(id)(BOOST_PP_ENUM_PARAMS(arity, argument));            \
    return __VA_ARGS__(Call<Function_##id>{                                                      \
        MONITOR_REAL(id), __builtin_return_address(0)} BOOST_PP_ENUM_TRAILING_PARAMS(arity,      \
                                                                                     argument)); \
  }

// One override whose MONITOR_REAL is already declared.
#define LIFELINE_SHIM(name, arity, ...) \
  LIFELINE_ALSO_FOR_CLIENTS(name)       \
  LIFELINE_SHIM_(name, LIFELINE_SYMBOL(name), arity, __VA_ARGS__)

#define LIFELINE_ROW_(name, arity, ...) \
  LIFELINE_DECLARE_REAL(name) LIFELINE_SHIM(name, arity, __VA_ARGS__)

// A row (name, arity, symbol version, "@" or "@@" for the default version, id, policy).
#define LIFELINE_VERSIONED_ROW_(name, arity, version, at, id, ...)  \
  MONITOR_DECLARE_NEXT_(id, #name, version, LIFELINE_TYPE_OF(name)) \
  __asm__(".symver monitor_versioned_" #id ", " #name at version);  \
  LIFELINE_SHIM_(id, "monitor_versioned_" #id, arity, __VA_ARGS__)

#define LIFELINE_EXPAND_ROW_(r, macro, row) macro row
#define LIFELINE_TABLE_(macro, rows) \
  BOOST_PP_SEQ_FOR_EACH(LIFELINE_EXPAND_ROW_, macro, BOOST_PP_VARIADIC_SEQ_TO_SEQ(rows))

#define LIFELINE_OVERRIDES(rows) LIFELINE_TABLE_(LIFELINE_ROW_, rows)

// A static link has no symbol versions, and there `--wrap` would also catch libc's own calls of its
// internal names. So such rows are for the shared library alone.
#ifdef MONITOR_STATIC
#define LIFELINE_SHARED_OVERRIDES(rows)
#define LIFELINE_VERSIONED_OVERRIDES(rows)
#else
#define LIFELINE_SHARED_OVERRIDES(rows) LIFELINE_OVERRIDES(rows)
#define LIFELINE_VERSIONED_OVERRIDES(rows) LIFELINE_TABLE_(LIFELINE_VERSIONED_ROW_, rows)
#endif
