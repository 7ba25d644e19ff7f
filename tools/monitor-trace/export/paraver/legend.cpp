#include "tools/monitor-trace/export/paraver/legend.hpp"

#include "tools/monitor-trace/export/output/signature.hpp"
#include "tools/monitor-trace/report/page.hpp"

namespace lifeline::exports::paraver {
namespace {

constexpr std::string_view options = R"(
DEFAULT_OPTIONS

LEVEL               THREAD
UNITS               NANOSEC

DEFAULT_SEMANTIC

THREAD_FUNC          State As Is

)";

// In the order of State, with the colours that Paraver's users know.
constexpr std::pair<std::string_view, std::string_view> states[] = {
    {"Idle", "117,195,255"},
    {"Running", "0,0,255"},
    {"Not created", "255,255,255"},
    {"Waiting a message", "255,0,0"},
    {"Blocking Send", "255,0,174"},
    {"Synchronization", "179,0,0"},
    {"Test/Probe", "0,255,0"},
    {"Scheduling and Fork/Join", "255,255,0"},
    {"Wait/WaitAll", "235,0,0"},
    {"Blocked", "0,162,0"},
    {"Immediate Send", "255,0,255"},
    {"Immediate Receive", "100,100,177"},
    {"I/O", "172,174,41"},
    {"Group Communication", "255,144,26"},
    {"Tracing Disabled", "2,255,177"},
    {"Others", "192,224,0"},
    {"Send Receive", "66,66,66"},
    {"Memory transfer", "255,0,96"},
};

constexpr std::pair<Type, std::string_view> types[] = {
    {annotation, "Region"},
    {progress, "Progress point"},
    {latency_begin, "Latency begins"},
    {latency_end, "Latency ends"},
    {lost_events, "Events lost"},
    {thread_number, "Thread number, from 1"},
    {sample, "Sampled functions"},
    {application, "Application"},
    {mpi_point_to_point, "MPI Point-to-point"},
    {mpi_collective, "MPI Collective Comm"},
    {mpi_other, "MPI Other"},
    {mpi_one_sided, "MPI One-sided"},
    {mpi_file, "MPI I/O"},
    {mpi_file_bytes, "MPI-IO size in bytes"},
    {mpi_failed_probes, "MPI_Iprobe misses"},
    {mpi_failed_tests, "MPI_Test misses"},
    {mpi_one_sided_bytes, "MPI One-sided size"},
    {mpi_one_sided_target, "MPI One-sided target rank"},
    {mpi_bytes_sent, "Send Size in MPI Global OP"},
    {mpi_bytes_received, "Recv Size in MPI Global OP"},
    {mpi_is_root, "Root in MPI Global OP"},
    {mpi_communicator, "Communicator in MPI Global OP"},
    {openmp_parallel, "Parallel (OMP)"},
    {openmp_worksharing, "Worksharing (OMP)"},
    {openmp_barrier, "OpenMP barrier"},
    {openmp_named_lock, "OpenMP named-Lock"},
    {openmp_unnamed_lock, "OpenMP unnamed-Lock"},
    {openmp_function, "Executed OpenMP parallel function"},
    {user_function, "User function"},
    {pthread_function, "pthread function"},
    {openmp_taskwait, "OMP taskwait"},
    {openmp_task_function, "Executed OpenMP task function"},
    {openmp_taskgroup, "Taskgroup calls"},
    {openmp_taskloop, "OMP taskloop"},
    {openmp_ordered, "OpenMP ordered section"},
    {pthread_call, "pthread call"},
};

// A label takes the rest of its line, and must not be blank.
std::string label_text(std::string_view name) {
  return name.find_first_not_of(' ') == std::string_view::npos ? "(unnamed)"
                                                               : report::printable(name);
}

void write_type(ByteBuffer& out, uint32_t type, std::string_view name) {
  out.add("\nEVENT_TYPE\n0    ", type, "    ", label_text(name), '\n');
}

}  // namespace

Legend::Legend(const reader::Run& run) : run_(run), regions_(encode_regions(run.regions)) {
  for (const std::string& name : run.counters) {
    own_types_[counters_.emplace_back(counter_type(name, counters_.size()))] = name;
  }
}

uint32_t Legend::name_value(Type type, const std::string& name) {
  auto& known = names_[type];
  return known.try_emplace(name, first_name_value + known.size()).first->second;
}

uint32_t Legend::value_type(reader::RegionIndex label) {
  return own_types_.try_emplace(first_value + label, run_.regions[label].name).first->first;
}

void Legend::write(ByteBuffer& out) const {
  out.add("# ", signature, '\n', options, "STATES\n");
  for (size_t i = 0; i < std::size(states); ++i) out.add(i, "    ", states[i].first, '\n');
  out.add("\nSTATES_COLOR\n");
  for (size_t i = 0; i < std::size(states); ++i) out.add(i, "    {", states[i].second, "}\n");

  std::map<Type, std::map<uint32_t, std::string_view>> values;
  values[application][1] = "Begin";
  values[pthread_call][pthread_create_value] = "pthread_create";
  for (size_t i = 0; i < regions_.size(); ++i) {
    if (run_.regions[i].kind != reader::RegionKind::label)
      values[regions_[i].type].emplace(regions_[i].value, regions_[i].label);
  }
  for (const auto& [type, names] : names_) {
    for (const auto& [name, value] : names) values[type][value] = name;
  }
  for (const auto& [type, name] : types) {
    write_type(out, type, name);
    if (values[type].empty()) continue;
    out.add("VALUES\n0    ",
            type >= mpi_point_to_point && type <= mpi_file ? "Outside MPI\n" : "End\n");
    for (const auto& [value, label] : values[type]) out.add(value, "    ", label_text(label), '\n');
  }
  for (const auto& [type, name] : own_types_) write_type(out, type, name);
}

}  // namespace lifeline::exports::paraver
