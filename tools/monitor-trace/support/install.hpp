#pragma once

#include <string>

// Where the rest of the installation is, found from the running executable so that the prefix can
// be moved. Valid only in the monitor-trace that is installed in bindir.
namespace lifeline::install {

std::string library_folder();

// The executable that holds the subcommands which read traces.
std::string analyzer();

}  // namespace lifeline::install
