#include "tests/support/synthetic/writer.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace lifeline::test {
namespace {

constexpr uint64_t wall_clock_at_start = 1'700'000'000'000'000'000;
constexpr uint64_t monotonic_at_start = 5'000'000'000;

template <class Object>
void write(std::ofstream& file, const Object* objects, size_t count = 1) {
  file.write(reinterpret_cast<const char*>(objects),
             static_cast<std::streamsize>(count * sizeof(Object)));
}

}  // namespace

void SyntheticStream::begin_thread(uint64_t time, uint32_t number, uint64_t start_routine) {
  add(time, format::ThreadBegin{number, 1000 + number, number == 0 ? -1 : 0, start_routine});
  thread_ = number;
}

void SyntheticStream::end_thread(uint64_t time, std::string_view name) {
  add(time, format::ThreadEnd{format::ThreadEnding::returned, name});
}

void SyntheticStream::cross(format::Tag tag, uint64_t time, format::RegionId region) {
  format::Word* const words = room_for(format::max_crossing_words);
  used_ += format::encode_crossing(tag, region, delta_to(time), words);
}

format::Ticks SyntheticStream::delta_to(uint64_t time) {
  return (time - std::exchange(now_, time)) * ticks_per_ns;
}

format::Word* SyntheticStream::room_for(size_t words) {
  if (used_ + words > block_words_) flush();
  if (words_.size() <= used_ + words) words_.resize(2 * (used_ + words));
  return &words_[used_];
}

void SyntheticStream::flush() {
  if (used_ == 0) return;
  auto header = format::BlockHeader::make(format::BlockType::chunk, number_, used_);
  header.sequence = sequence_++;
  header.thread = std::exchange(block_thread_, thread_);
  header.start = first_tick + std::exchange(block_start_, now_) * ticks_per_ns;
  header.progress = used_;
  words_[used_] = 0;
  write(file_, &header);
  write(file_, words_.data(), (header.extent() - sizeof header) / sizeof(format::Word));
  used_ = 0;
}

SyntheticProcess::SyntheticProcess(const SyntheticLaunch& launch) : launch_(launch) {
  const std::string run = launch.folder + '/' + std::string(format::run_prefix) + launch.key;
  std::filesystem::create_directories(run);
  path_ = run + '/' + launch.host + '-' + std::to_string(launch.pid) + "-0" +
          std::string(format::file_suffix);
  file_.exceptions(std::ios::failbit | std::ios::badbit);
  file_.open(path_, std::ios::binary);
  const format::FileHeader header{.loss_cause = launch.lost != 0 ? format::lost_to_size_cap : 0,
                                  .start_realtime_ns = wall_clock_at_start + launch.clock_error_ns,
                                  .lost = launch.lost};
  write(file_, &header);

  SyntheticStream& process =
      streams_.emplace_back(file_, format::process_stream, launch.block_words);
  for (const format::KindDefinition& kind : format::catalogue) {
    if (!kind.name.empty()) process.fact(kind);
  }
  add_anchor(0);
  process.fact(format::ProcessBegin{launch.pid, 1, 0, launch.rank, launch.world_size, launch.host,
                                    launch.command});
  uint64_t index = 0;
  for (const char* name : {"cpu-time", "page-faults", "context-switches"})
    process.fact(format::CounterDefinition{index++, 0, name});
  if (launch.rank < 0) return;
  const auto size = static_cast<uint64_t>(launch.world_size);
  process.fact(format::Rank{static_cast<uint64_t>(launch.rank), size});
  process.fact(format::Communicator{0, 1, size, {}, "MPI_COMM_WORLD"});
}

SyntheticProcess::~SyntheticProcess() {
  uint64_t end = 1;
  for (const SyntheticStream& stream : streams_) end = std::max(end, stream.now());
  add_anchor(end);
  if (!launch_.killed) definitions().fact(format::ProcessEnd{format::ProcessEnding::exit, 0});
  for (SyntheticStream& stream : streams_) stream.flush();
}

void SyntheticProcess::add_anchor(uint64_t time) {
  const uint64_t shown =
      time + static_cast<int64_t>(static_cast<double>(time) * launch_.clock_drift);
  definitions().add(time,
                    format::ClockAnchor{monotonic_at_start + shown,
                                        wall_clock_at_start + launch_.clock_error_ns + shown});
}

format::RegionId SyntheticProcess::region(const std::string& name, format::RegionKind kind,
                                          uint64_t address) {
  const auto [entry, is_new] = regions_.try_emplace({name, address}, regions_.size() + 1);
  if (is_new) definitions().fact(format::RegionDefinition{entry->second, kind, address, name});
  return entry->second;
}

SyntheticStream& SyntheticProcess::thread(uint32_t number, uint64_t begin, uint64_t start_routine) {
  SyntheticStream& stream = streams_.emplace_back(file_, streams_.size(), launch_.block_words);
  stream.begin_thread(begin, number, start_routine);
  return stream;
}

}  // namespace lifeline::test
