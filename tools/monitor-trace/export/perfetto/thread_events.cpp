#include "tools/monitor-trace/export/perfetto/thread_events.hpp"

#include "callbacks/trace/format/catalogue.hpp"
#include "tools/monitor-trace/export/perfetto/tracks.hpp"

namespace lifeline::exports::perfetto {
namespace {

// Messages count their flows up from 1.
uint64_t creation_flow(const reader::Process& process, uint32_t thread) {
  return uint64_t{1} << 62 | uint64_t{process.index} << 32 | thread;
}

}  // namespace

void ThreadEvents::begin_thread(const reader::Thread& thread) {
  if (const Row& row = row_of(thread); &row != row_) {
    row_ = &row;
    sequence_.emplace(out_, first_row_sequence + row.index, track_of(row));
    names_.assign(process_.regions.size(), {});
    children_.clear();
  }
  std::string bytes;
  EventFields fields(*sequence_, bytes);
  fields.name("thread", role_at_begin(thread));
  if (thread.parent >= 0)
    fields.add_fixed64(Event::terminating_flow, creation_flow(process_, thread.number));
  sequence_->event(thread.begin, EventType::begin, bytes);
}

void ThreadEvents::end_thread(const reader::Thread& thread) {
  std::string& bytes = arguments_.front().fields;
  EventFields fields(*sequence_, bytes);
  fields.argument("thread", thread.number);
  fields.argument("tid", thread.tid);
  sequence_->event(thread.end, EventType::end, bytes);
  bytes.clear();
}

ThreadEvents::Name ThreadEvents::intern(const reader::Call& call) {
  return {static_cast<uint32_t>(sequence_->intern(Interned::name, run_.regions[call.region].name)),
          static_cast<uint32_t>(sequence_->intern(Interned::category, reader::name_of(call.kind)))};
}

std::string& ThreadEvents::open_arguments() {
  if (arguments_.back().depth != depth_) arguments_.push_back({depth_, {}});
  return arguments_.back().fields;
}

void ThreadEvents::end_with_arguments(Time now, reader::Exit exit) {
  std::string& bytes = open_arguments();
  if (exit == reader::Exit::unfinished) EventFields(*sequence_, bytes).argument("unfinished", 1);
  sequence_->event(now, EventType::end, bytes);
  arguments_.pop_back();
}

void ThreadEvents::add_arguments(EventFields& fields, const format::RawRecord& record) {
  const auto add = [&]<class Value>(format::Text name, format::Text type, const Value& value) {
    if constexpr (std::is_same_v<Value, format::Signed>) {
      fields.argument(name, value, Annotation::signed_value);
    } else if constexpr (std::is_same_v<Value, format::Number>) {
      if (name == "site") {
        const reader::Code site = process_.modules.locate(value, record.time).call_site();
        fields.argument(name, run_.symbols.own_frame(site).text());
      } else if (name == "ticks") {
        fields.argument("time_ns", process_.clock.duration(value));
      } else if (name != "label" && (type == "Number" || type == "Address")) {
        fields.argument(name, value,
                        type == "Address" ? Annotation::pointer : Annotation::unsigned_value);
      }
    }
  };
  format::for_each_field(format::catalogue[record.kind], record, add);
}

uint64_t ThreadEvents::child_track(Child kind, uint32_t index, std::string_view name,
                                   std::optional<Unit> unit) {
  const auto [child, is_new] =
      children_.try_emplace({kind, index}, track_of(*row_) + children_.size() + 1);
  if (is_new) describe_child(*sequence_, child->second, name, unit);
  return child->second;
}

void ThreadEvents::add_point(Time now, uint64_t track, int64_t value) {
  std::string bytes;
  pbf_builder<Event> fields(bytes);
  fields.add_uint64(Event::track, track);
  fields.add_int64(Event::counter_value, value);
  sequence_->event(now, EventType::counter, bytes);
}

void ThreadEvents::add_counter(Time now, uint32_t counter, uint64_t total) {
  const Unit unit = counter == reader::cpu_time_counter ? Unit::nanoseconds : Unit::count;
  add_point(now, child_track(Child::counter, counter, run_.counters[counter], unit), total);
}

void ThreadEvents::add_instant(const format::RawRecord& record, Time now) {
  const std::string_view kind = format::catalogue[record.kind].name;
  std::string bytes;
  EventFields fields(*sequence_, bytes);
  if (record.is<format::Sample>()) {
    fields.name(kind, sampled_function(record));
    fields.add_uint64(Event::track, child_track(Child::samples, 0, row_->name + " samples", {}));
  } else if (const auto point = point_of(record)) {
    fields.name(kind, run_.regions[point->label].name);
  } else if (record.is<format::ThreadCreate>() || record.is<format::Fork>() ||
             record.is<format::Gap>()) {
    fields.name("lifecycle", kind);
    add_arguments(fields, record);
    if (record.is<format::ThreadCreate>()) {
      fields.add_fixed64(Event::flow,
                         creation_flow(process_, record.as<format::ThreadCreate>().thread));
    }
  } else {
    return;
  }
  sequence_->event(now, EventType::instant, bytes);
}

void ThreadEvents::record(const format::RawRecord& record, Time now,
                          const reader::Call* innermost) {
  if (take_counters(record,
                    [&](uint32_t counter, uint64_t total) { add_counter(now, counter, total); }))
    return;
  // Messages are written once they are matched.
  if (record.is<format::MpiSend>() || record.is<format::MpiReceive>()) return;
  if (record.is<format::Value>()) {
    const auto point = record.as<format::Value>();
    const reader::RegionIndex label = process_.region(point.label).region;
    add_point(now, child_track(Child::value, label, run_.regions[label].name, Unit::none),
              point.value);
  } else if (record.is<format::CounterTotals>()) {
    std::string& bytes = arguments_.front().fields;
    bytes.clear();
    EventFields fields(*sequence_, bytes);
    size_t place = 0;
    record.as<format::CounterTotals>().values.for_each([&](uint64_t total) {
      if (place < process_.counters.size())
        fields.argument(run_.counters[process_.counters[place++]], total);
    });
  } else if (format::catalogue[record.kind].role != format::Role::fact) {
    add_instant(record, now);
  } else if (innermost != nullptr) {
    EventFields fields(*sequence_, open_arguments());
    add_arguments(fields, record);
  }
}

}  // namespace lifeline::exports::perfetto
