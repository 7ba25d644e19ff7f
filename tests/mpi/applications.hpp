// Debian's lammps and hpcc on two ranks, for the tests and the benchmarks.
#pragma once

#include <string>

#include "tests/support/command.hpp"

namespace lifeline::test {

// The input of lammps, on its standard input: 4,000 atoms of a Lennard-Jones liquid.
inline std::string lammps_input(int steps) {
  return "units lj\nlattice fcc 0.84\nregion cube block 0 10 0 10 0 10\ncreate_box 1 cube\n"
         "create_atoms 1 box\nmass 1 1\nvelocity all create 2 1234 loop geom\n"
         "pair_style lj/cut 2.5\npair_coeff * * 1 1\nfix 1 all nve\n"
         "thermo_style custom step temp pe press\nthermo 10\nrun " +
         std::to_string(steps) + '\n';
}

// The file hpccinf.txt for one matrix of this order on a grid of 1 by 2. hpcc reads the first
// number of each line, and skips the first two lines and the fifth from the end.
inline std::string hpcc_input(int order) {
  std::string text = "-\n-\nHPL.out\n";
  for (const int value : {8, 1, order, 1, 64, 0, 1,  1, 2, 16, 1, 2, 1, 4, 1, 2, 1,
                          1, 1, 1,     1, 1,  2, 64, 0, 0, 1,  8, 0, 0, 0, 0, 0}) {
    text += std::to_string(value) + '\n';
  }
  return text;
}

// Runs `job` in its folder, with its standard input as hpccinf.txt, and prints hpcc's results.
inline Command with_hpcc_files(const Command& job, int order) {
  Command whole = job.under({"sh", "-c", R"(cat > hpccinf.txt && "$@" && cat hpccoutf.txt)", "sh"});
  whole.input = hpcc_input(order);
  return whole;
}

}  // namespace lifeline::test
