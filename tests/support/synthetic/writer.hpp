// Writes traces with no program, for figures that must be exact and for sizes that no test could
// record. Times are nanoseconds since the run's start, and must not fall within a stream.
#pragma once

#include <deque>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "callbacks/trace/format/catalogue.hpp"
#include "callbacks/trace/format/encode_crossing.hpp"

namespace lifeline::test {

class SyntheticStream {
 public:
  static constexpr uint64_t ticks_per_ns = 2;
  static constexpr format::Ticks first_tick = 1'000'000'000'000;

  SyntheticStream(std::ofstream& file, uint32_t number, size_t block_words)
      : file_(file), number_(number), block_words_(block_words) {}

  template <class Record>
  void add(uint64_t time, const Record& record) {
    format::Word* const words = room_for(format::max_words(record));
    used_ += format::encode(record, delta_to(time), words);
  }

  // At the previous record's time.
  template <class Record>
  void fact(const Record& record) {
    add(now_, record);
  }

  void begin_thread(uint64_t time, uint32_t number, uint64_t start_routine = 0);
  void end_thread(uint64_t time, std::string_view name = {});
  void enter(uint64_t time, format::RegionId region) { cross(format::Tag::enter, time, region); }
  void leave(uint64_t time, format::RegionId region) { cross(format::Tag::leave, time, region); }

  template <class... Facts>
  void call(uint64_t begin, uint64_t end, format::RegionId region, const Facts&... facts) {
    enter(begin, region);
    (fact(facts), ...);
    leave(end, region);
  }

  uint64_t now() const { return now_; }
  void flush();

 private:
  void cross(format::Tag tag, uint64_t time, format::RegionId region);
  format::Word* room_for(size_t words);
  format::Ticks delta_to(uint64_t time);

  std::ofstream& file_;
  uint32_t number_;
  size_t block_words_;
  std::vector<format::Word> words_;
  size_t used_ = 0;
  uint32_t sequence_ = 0, thread_ = 0, block_thread_ = 0;
  uint64_t now_ = 0, block_start_ = 0;
};

struct SyntheticLaunch {
  std::string folder;
  std::string key = "1";
  std::string host = "node";
  std::string command = "./program";
  uint64_t pid = 1000;
  int rank = -1, world_size = -1;  // With a rank it is an MPI process; communicator 0 is its world.
  int64_t clock_error_ns = 0;      // of its host's wall clock
  double clock_drift = 0;
  uint64_t lost = 0;
  bool killed = false;  // It then records no end.
  size_t block_words = 16'384;
};

// The file is whole once this is destroyed.
class SyntheticProcess {
 public:
  explicit SyntheticProcess(const SyntheticLaunch& launch);
  ~SyntheticProcess();

  const std::string& path() const { return path_; }

  // Defines it the first time.
  format::RegionId region(const std::string& name, format::RegionKind kind = {},
                          uint64_t address = 0);

  SyntheticStream& definitions() { return streams_.front(); }

  // A new stream, on which a thread has begun.
  SyntheticStream& thread(uint32_t number, uint64_t begin = 0, uint64_t start_routine = 0);

 private:
  void add_anchor(uint64_t time);

  SyntheticLaunch launch_;
  std::string path_;
  std::ofstream file_;
  std::deque<SyntheticStream> streams_;
  std::map<std::pair<std::string, uint64_t>, format::RegionId> regions_;
};

}  // namespace lifeline::test
