// The states and event types of Extrae, on which Paraver's configuration files rely.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/monitor-trace/reader/region.hpp"

namespace lifeline::exports::paraver {

enum class State : uint8_t {
  idle,
  running,
  not_created,
  receive,
  send,
  synchronization,
  probe,
  fork_join,
  wait,
  blocked,
  immediate_send,
  immediate_receive,
  io,
  collective,
  not_tracing,
  others,
  send_receive,
  memory_transfer,
};

enum Type : uint32_t {
  no_event = 0,
  // Extrae leaves the low numbers to the program.
  annotation = 1,
  progress = 2,
  latency_begin = 3,
  latency_end = 4,
  lost_events = 5,
  thread_number = 6,
  first_value = 1000,

  sample = 30000000,
  application = 40000001,
  first_preset_counter = 42000000,
  first_other_counter = 44000000,

  mpi_point_to_point = 50000001,
  mpi_collective = 50000002,
  mpi_other = 50000003,
  mpi_one_sided = 50000004,
  mpi_file = 50000005,
  mpi_file_bytes = 50000110,
  mpi_failed_probes = 50000300,
  mpi_failed_tests = 50000304,
  mpi_one_sided_bytes = 50001000,
  mpi_one_sided_target = 50001001,
  mpi_bytes_sent = 50100001,
  mpi_bytes_received = 50100002,
  mpi_is_root = 50100003,
  mpi_communicator = 50100004,

  openmp_parallel = 60000001,
  openmp_worksharing = 60000002,
  openmp_barrier = 60000005,
  openmp_named_lock = 60000006,
  openmp_unnamed_lock = 60000007,
  openmp_function = 60000018,
  user_function = 60000019,
  pthread_function = 60000020,
  openmp_taskwait = 60000022,
  openmp_task_function = 60000023,
  openmp_taskgroup = 60000025,
  openmp_taskloop = 60000029,
  openmp_ordered = 60000033,
  pthread_call = 61000000,
};

// Of a type whose values stand for names. Extrae keeps 1 and 2 for unknown addresses.
inline constexpr uint32_t first_name_value = 3;
inline constexpr uint32_t pthread_create_value = 2;

// An entry is an event with this value, and a leave one with the value 0.
struct RegionCode {
  Type type;
  uint32_t value;
  State state;
  std::string label;  // of the value
};

// By region. A label's value is what stands for it as a progress or latency point.
std::vector<RegionCode> encode_regions(const std::vector<reader::Region>& regions);

RegionCode encode_mpi_call(const reader::Region& region, uint32_t spare_value);

uint32_t counter_type(const std::string& name, uint32_t index);

}  // namespace lifeline::exports::paraver
