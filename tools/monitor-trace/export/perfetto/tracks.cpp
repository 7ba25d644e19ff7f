#include "tools/monitor-trace/export/perfetto/tracks.hpp"

#include <unordered_set>

#include "tools/monitor-trace/report/labels.hpp"
#include "tools/monitor-trace/report/page.hpp"

namespace lifeline::exports::perfetto {
namespace {

// Perfetto takes equal pids or tids for one process or thread. A number that comes again, on
// another host or after an exec, is replaced by one above Linux's range.
class Identities {
 public:
  int32_t claim(uint64_t wanted) {
    return wanted != 0 && wanted < pid_limit && used_.insert(wanted).second ? wanted : spare_++;
  }

 private:
  static constexpr int32_t pid_limit = 1 << 22;

  std::unordered_set<int32_t> used_;
  int32_t spare_ = pid_limit;
};

template <class Fill>
void describe(Sequence& sequence, uint64_t uuid, Fill&& fill) {
  sequence.packet([&](pbf_builder<Packet>& packet) {
    pbf_builder<Track> track(packet, Packet::track_descriptor);
    track.add_uint64(Track::uuid, uuid);
    fill(track);
  });
}

}  // namespace

void describe_tracks(Sequence& sequence, const Rows& rows) {
  Identities identities;
  for (const std::span<const Row> own : rows.by_process()) {
    const reader::Process& process = *own.front().process;
    const int32_t pid = identities.claim(process.pid);
    describe(sequence, track_of(process), [&](pbf_builder<Track>& track) {
      pbf_builder<ProcessTrack> details(track, Track::process);
      details.add_int32(ProcessTrack::pid, pid);
      details.add_string(ProcessTrack::command, report::printable(process.command));
      details.add_string(ProcessTrack::name, report::printable(report::process_label(process)));
    });
    for (const Row& row : own) {
      describe(sequence, track_of(row), [&](pbf_builder<Track>& track) {
        pbf_builder<ThreadTrack> details(track, Track::thread);
        details.add_int32(ThreadTrack::pid, pid);
        details.add_int32(ThreadTrack::tid,
                          row.place == 0 && row.number == 0 ? pid : identities.claim(row.tid));
        details.add_string(ThreadTrack::name, row.name);
      });
    }
  }
}

void describe_child(Sequence& sequence, uint64_t uuid, std::string_view name,
                    std::optional<Unit> unit) {
  describe(sequence, uuid, [&](pbf_builder<Track>& track) {
    track.add_uint64(Track::parent, uuid >> 32 << 32);
    track.add_string(Track::name, report::printable(name));
    if (!unit) return;
    pbf_builder<CounterTrack>(track, Track::counter)
        .add_enum(CounterTrack::unit, static_cast<int32_t>(*unit));
  });
}

}  // namespace lifeline::exports::perfetto
