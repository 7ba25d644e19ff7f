#include "tools/monitor-trace/export/paraver/codes.hpp"

#include <string_view>

#include "tools/monitor-trace/export/paraver/numbered_words.hpp"

namespace lifeline::exports::paraver {
namespace {

using reader::RegionKind;

// Above every value that Extrae gives to a call.
constexpr uint32_t first_spare_value = 1000;

// A construct with the value 0 is told by its place in the source.
struct Construct {
  std::string_view name;
  Type type;
  uint32_t value;
  std::string_view label;
};

constexpr Construct constructs[] = {
    {"omp parallel", openmp_parallel, 3, "REGION (open)"},
    {"omp share", openmp_function, 0, ""},
    {"omp task", openmp_task_function, 0, ""},
    {"omp loop", openmp_worksharing, 4, "DO"},
    {"omp sections", openmp_worksharing, 5, "SECTIONS"},
    {"omp taskloop", openmp_taskloop, 1, "Begin"},
    {"omp barrier", openmp_barrier, 1, "Begin"},
    {"omp end barrier", openmp_barrier, 1, "Begin"},
    {"omp taskwait", openmp_taskwait, 1, "Begin"},
    {"omp taskgroup wait", openmp_taskgroup, 2, "End of taskgroup"},
    {"omp ordered wait", openmp_ordered, 3, "Waiting to enter"},
    {"omp critical wait", openmp_unnamed_lock, 3, "Lock"},
    {"omp critical", openmp_unnamed_lock, 6, "Locked status"},
    {"omp lock", openmp_named_lock, 3, "Lock"},
    {"omp unlock", openmp_named_lock, 5, "Unlock"},
    {"omp idle", no_event, 1, ""},
};

// Extrae's value for each family of calls, whose names begin and end alike.
struct Family {
  std::string_view start, end;
  uint32_t value;
};

constexpr Family families[] = {
    {"pthread_", "join", 3},
    {"pthread_", "join_np", 3},
    {"pthread_rwlock_", "wrlock", 5},
    {"pthread_rwlock_", "rdlock", 6},
    {"pthread_rwlock_", "unlock", 7},
    {"pthread_mutex_", "unlock", 9},
    {"pthread_mutex_", "lock", 8},
    {"pthread_cond_", "signal", 10},
    {"pthread_cond_", "broadcast", 11},
    {"pthread_cond_", "wait", 12},
    {"pthread_barrier_", "wait", 13},
};

// In the order of PAPI's codes.
constexpr std::string_view presets =
    "L1_DCM L1_ICM L2_DCM L2_ICM L3_DCM L3_ICM L1_TCM L2_TCM L3_TCM CA_SNP CA_SHR CA_CLN CA_INV "
    "CA_ITV L3_LDM L3_STM BRU_IDL FXU_IDL FPU_IDL LSU_IDL TLB_DM TLB_IM TLB_TL L1_LDM L1_STM "
    "L2_LDM L2_STM BTAC_M PRF_DM L3_DCH TLB_SD CSR_FAL CSR_SUC CSR_TOT MEM_SCY MEM_RCY MEM_WCY "
    "STL_ICY FUL_ICY STL_CCY FUL_CCY HW_INT BR_UCN BR_CN BR_TKN BR_NTK BR_MSP BR_PRC FMA_INS "
    "TOT_IIS TOT_INS INT_INS FP_INS LD_INS SR_INS BR_INS VEC_INS RES_STL FP_STAL TOT_CYC "
    "LST_INS SYC_INS L1_DCH L2_DCH L1_DCA L2_DCA L3_DCA L1_DCR L2_DCR L3_DCR L1_DCW L2_DCW "
    "L3_DCW L1_ICH L2_ICH L3_ICH L1_ICA L2_ICA L3_ICA L1_ICR L2_ICR L3_ICR L1_ICW L2_ICW L3_ICW "
    "L1_TCH L2_TCH L3_TCH L1_TCA L2_TCA L3_TCA L1_TCR L2_TCR L3_TCR L1_TCW L2_TCW L3_TCW "
    "FML_INS FAD_INS FDV_INS FSQ_INS FNV_INS FP_OPS SP_OPS DP_OPS VEC_SP VEC_DP REF_CYC";

State state_of(reader::Activity activity) {
  switch (activity) {
    case reader::Activity::useful:
      return State::running;
    case reader::Activity::openmp_idle:
      return State::idle;
    case reader::Activity::openmp_overhead:
      return State::fork_join;
    default:
      return State::synchronization;
  }
}

RegionCode encode(const reader::Region& region, uint32_t index) {
  const reader::Activity activity = region.activity();
  if (activity == reader::Activity::mpi || activity == reader::Activity::mpi_setup) {
    return encode_mpi_call(region, first_spare_value + index);
  }
  RegionCode code{annotation, first_name_value + index, state_of(activity), region.name};
  if (region.kind == RegionKind::function) code.type = user_function;
  if (region.kind <= RegionKind::label) return code;

  const std::string_view name = std::string_view(region.name).substr(0, region.name.find(" at "));
  for (const Construct& construct : constructs) {
    if (name != construct.name) continue;
    if (construct.value == 0) return {construct.type, code.value, code.state, region.name};
    return {construct.type, construct.value, code.state, std::string(construct.label)};
  }
  if (name.starts_with("omp")) return code;
  for (const auto& [start, end, value] : families) {
    if (name.starts_with(start) && name.ends_with(end))
      return {pthread_call, value, code.state, region.name};
  }
  return {pthread_call, first_spare_value + index, code.state, region.name};
}

}  // namespace

std::vector<RegionCode> encode_regions(const std::vector<reader::Region>& regions) {
  std::vector<RegionCode> codes;
  codes.reserve(regions.size());
  for (const reader::Region& region : regions) codes.push_back(encode(region, codes.size()));
  return codes;
}

uint32_t counter_type(const std::string& name, uint32_t index) {
  const auto preset =
      name.starts_with("PAPI_") ? place_among(presets, name.substr(5)) : std::nullopt;
  return preset ? first_preset_counter + *preset : first_other_counter + index;
}

}  // namespace lifeline::exports::paraver
