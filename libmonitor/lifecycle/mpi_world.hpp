#pragma once

namespace lifeline::core {

// Asks the library that has just started for the world's size and rank, if its family is known.
void learn_mpi_world();

}  // namespace lifeline::core
