#pragma once

#include <memory>

#include "tools/monitor-trace/analysis/clock_correction.hpp"
#include "tools/monitor-trace/analysis/exchanges.hpp"
#include "tools/monitor-trace/reader/run.hpp"

namespace lifeline::analysis {

// A run with its messages matched and its clocks corrected: where every analysis and export starts.
class Trace {
 public:
  explicit Trace(const reader::RunFiles& files)
      : run_(reader::open_run(files)),
        exchanges_(*run_),
        correction_(correct_clocks(*run_, exchanges_)) {
    run_->apply_clock_shifts();
  }

  const reader::Run& run() const { return *run_; }
  const Exchanges& exchanges() const { return exchanges_; }
  const ClockCorrection& correction() const { return correction_; }

 private:
  std::unique_ptr<reader::Run> run_;
  Exchanges exchanges_;
  ClockCorrection correction_;
};

}  // namespace lifeline::analysis
