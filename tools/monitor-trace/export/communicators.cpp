#include "tools/monitor-trace/export/communicators.hpp"

#include <algorithm>

#include "callbacks/trace/format/records/mpi.hpp"
#include "tools/monitor-trace/report/page.hpp"

namespace lifeline::exports {
namespace {

template <class Map>
std::optional<uint32_t> look_up(const Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found == map.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

Communicators::Communicators(const reader::Run& run, const Rows& rows) {
  const auto& processes = rows.by_process();
  for (size_t place = 0; place < processes.size(); ++place) {
    const reader::Process& process = *processes[place].front().process;
    if (!process.is_mpi) break;
    ranks_ = place + 1;
    places_.try_emplace({process.job, process.rank}, place);
  }
  for (size_t place = 0; place < ranks_; ++place)
    read_new_ones(run, *processes[place].front().process);
}

void Communicators::read_new_ones(const reader::Run& run, const reader::Process& process) {
  const auto is_known = [&](const auto& entry) { return find(process, entry.first).has_value(); };
  if (std::all_of(process.communicators.begin(), process.communicators.end(), is_known)) return;
  std::map<uint64_t, uint32_t> new_ids;
  const auto add_members = [&](uint64_t id, const format::List& members) {
    const auto number = look_up(new_ids, id);
    if (!number) return;
    members.for_each([&](uint64_t rank) {
      if (const auto place = place_of(process, rank)) entries_[*number].members.push_back(*place);
    });
  };
  reader::for_each_process_record(run, process, [&](const format::RawRecord& record) {
    if (record.is<format::MoreMembers>()) {
      const auto more = record.as<format::MoreMembers>();
      add_members(more.id, more.members);
    } else if (record.is<format::Communicator>()) {
      const auto communicator = record.as<format::Communicator>();
      if (!by_key_.try_emplace({process.job, communicator.key}, entries_.size()).second) return;
      new_ids[communicator.id] = entries_.size();
      Entry& entry = entries_.emplace_back(Entry{report::printable(communicator.name), {}});
      if (communicator.members.size() != 0)
        return add_members(communicator.id, communicator.members);
      const auto end = places_.lower_bound({process.job, communicator.size});
      for (auto rank = places_.lower_bound({process.job, 0}); rank != end; ++rank) {
        entry.members.push_back(rank->second);
      }
    }
  });
}

std::optional<uint32_t> Communicators::find(const reader::Process& process, uint64_t id) const {
  const auto known = process.communicators.find(id);
  if (known == process.communicators.end()) return {};
  return look_up(by_key_, {process.job, known->second.key});
}

std::optional<uint32_t> Communicators::place_of(const reader::Process& process,
                                                uint64_t rank) const {
  return look_up(places_, {process.job, rank});
}

}  // namespace lifeline::exports
