#pragma once

namespace lifeline::causal {

// How the launcher asks the analyzer what to try in a whole run.
inline constexpr char plan_command[] = "plan-run";

}  // namespace lifeline::causal
