// Reading debug information takes libdw, malloc and the C++ runtime, so another process does it.
#pragma once

#include "callbacks/trace/format/run_folder.hpp"
#include "callbacks/trace/recorder/modules.hpp"

namespace lifeline::causal {

// `functions` and `lines` are those that the user named; a map then holds no others.
void configure_mapper(std::string_view functions, std::string_view lines);

// Where the map of a module's piece is kept.
void name_code_map(const trace::Module& module, uint64_t piece, format::Path& path);

// Runs the analyzer to write that file, and waits for it. Needs a large stack and all signals
// blocked. The program gets no SIGCHLD and no child that it could wait for.
void write_code_map(const trace::Module& module, uint64_t piece, const format::Path& path);

}  // namespace lifeline::causal
