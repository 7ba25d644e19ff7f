// Lets a table of wrappers list only the types of a function's parameters: (int, char*) gives the
// parameters `int a0, char* a1` and the arguments `a0, a1`.
#pragma once

#include <boost/preprocessor/punctuation/comma_if.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <boost/preprocessor/seq/for_each_i.hpp>
#include <boost/preprocessor/variadic/size.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>

#define LIFELINE_PARAMETER(r, data, i, type) BOOST_PP_COMMA_IF(i) type BOOST_PP_CAT(a, i)
#define LIFELINE_PARAMETERS(...) \
  BOOST_PP_SEQ_FOR_EACH_I(LIFELINE_PARAMETER, ~, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))
#define LIFELINE_ARGUMENTS(...) BOOST_PP_ENUM_PARAMS(BOOST_PP_VARIADIC_SIZE(__VA_ARGS__), a)
