// The timeline. Its lists are flat, and each piece's begin is given as a gap after the one before:
//
//   activity   gap, length, shares: one digit in base 65 for each activity, in 64ths of the length
//   calls      gap, length, name, count (negative if names are mixed), percent busy
//   messages   sender's row, time sent, receiver's row, time received

#include <mutex>
#include <nlohmann/json.hpp>
#include <numeric>
#include <queue>

#include "tools/monitor-trace/export/html/page_data.hpp"
#include "tools/monitor-trace/export/html/sketch.hpp"
#include "tools/monitor-trace/export/messages.hpp"
#include "tools/monitor-trace/report/labels.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::exports::html {
namespace {

constexpr Budget whole_page{100'000, 80'000, 20'000};
constexpr size_t max_rows = 256, max_names = 2000, max_messages = 5000;

// With more rows than max_rows, neighbours are averaged in equal bins of time.
constexpr size_t max_bands = 128, bins = whole_page.stretches / max_bands;

Json activity_json(const std::vector<Stretch>& stretches) {
  Json list = Json::array();
  Time last = 0;
  for (const auto& [begin, end, time] : stretches) {
    const double whole = std::max<Time>({time.recorded() + time.paused, end - begin, 1});
    int64_t shares = 0;
    for (const Time part : {time.paused, time.other_waits(), time.locks(), time.openmp(),
                            time.mpi(), time.useful()}) {
      shares = shares * 65 + std::lround(64.0 * part / whole);
    }
    if (shares == 0) continue;
    list.insert(list.end(), {begin - std::exchange(last, end), end - begin, shares});
  }
  return list;
}

// The names that the slices use. Only those that take the most time are kept.
class Names {
 public:
  Names(const reader::Run& run, const Numbering<std::string>& functions,
        const std::vector<Sketch>& sketches) {
    std::vector<Time> time(run.regions.size() + functions.keys().size(), -1);
    const auto add = [&](const Outline<Slice>& outline) {
      for (const auto& lane : outline.lanes()) {
        for (const Slice& slice : lane)
          time[slice.name] = std::max<Time>(time[slice.name], 0) + slice.busy;
      }
    };
    for (const Sketch& sketch : sketches) add(sketch.calls), add(sketch.samples);
    std::vector<uint32_t> order(time.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](uint32_t a, uint32_t b) { return time[a] > time[b]; });
    numbers_.resize(time.size());
    json.push_back(Json::array({"(a rare region)", "annotation"}));
    for (const uint32_t name : order) {
      if (time[name] < 0 || json.size() > max_names) break;
      numbers_[name] = json.size();
      json.push_back(
          name < run.regions.size()
              ? Json::array(
                    {short_text(run.regions[name].name), reader::name_of(run.regions[name].kind)})
              : Json::array({short_text(*functions.keys()[name - run.regions.size()]), "sample"}));
    }
  }

  Json slices_json(const std::vector<Slice>& slices) const {
    Json list = Json::array();
    Time last = 0;
    for (const Slice& slice : slices) {
      const Time length = slice.end - slice.begin;
      const auto count = static_cast<int64_t>(slice.count);
      list.insert(list.end(), {slice.begin - std::exchange(last, slice.end), length,
                               numbers_[slice.name], slice.mixed ? -count : count,
                               std::lround(analysis::percent(slice.busy, length))});
    }
    return list;
  }

  Json json = Json::array();

 private:
  std::vector<uint32_t> numbers_;
};

// The rows to draw. The threads that an MPI library keeps asleep would outnumber the program's own.
struct Shown {
  static constexpr size_t nowhere = SIZE_MAX;

  Shown(const Request& request, const Rows& all) {
    for (const Row& row : all.all()) {
      const bool is_helper =
          row.sleeps && row.place != 0 && row.process->is_mpi && request.selection.threads.is_all();
      places.push_back(is_helper ? nowhere : rows.size());
      if (is_helper)
        helpers += row.threads;
      else
        rows.push_back(&row);
    }
  }

  std::vector<const Row*> rows;
  std::vector<size_t> places;  // in `rows`, by Row::index
  uint64_t helpers = 0;
};

// Those for which their receivers waited longest.
void add_messages(Json& timeline, const Request& request, const Rows& rows, const Shown& shown) {
  using Entry = std::pair<Time, std::array<uint64_t, 4>>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> kept;
  uint64_t all = 0;
  const auto consider = [&](const analysis::Message& message, const Row* from, const Row* to) {
    if (from == nullptr || to == nullptr) return;
    const size_t sender = shown.places[from->index], receiver = shown.places[to->index];
    if (sender == Shown::nowhere || receiver == Shown::nowhere) return;
    ++all;
    const Time waited = message.receiver.end - message.receiver.begin;
    if (kept.size() == max_messages && waited <= kept.top().first) return;
    const uint64_t sent = message.sender.begin, received = message.receiver.end;
    kept.push({waited, {sender, sent, receiver, received}});
    if (kept.size() > max_messages) kept.pop();
  };
  for_each_shown_message(request, rows, consider);
  timeline["message_count"] = all;
  for (Json& list = timeline["messages"]; !kept.empty(); kept.pop()) {
    for (const uint64_t field : kept.top().second) list.push_back(field);
  }
}

// Equal shares, but what a quiet row leaves goes to the busier ones.
std::vector<Budget> share_budget(const Shown& shown) {
  std::vector<const Row*> order = shown.rows;
  std::stable_sort(order.begin(), order.end(),
                   [](const Row* a, const Row* b) { return a->crossings < b->crossings; });
  std::vector<Budget> budgets(shown.places.size());
  Budget left = whole_page;
  size_t rows_left = order.size();
  for (const Row* row : order) {
    Budget& budget = budgets[row->index] = {left.stretches / rows_left, left.calls / rows_left,
                                            whole_page.samples / order.size()};
    left.stretches -= std::min<size_t>(
        budget.stretches, row->crossings + row->threads + 2 * row->process->pauses.spans.size());
    left.calls -= std::min<size_t>(budget.calls, row->crossings);
    --rows_left;
  }
  return budgets;
}

std::string owner_of(const Row& row) { return short_text(report::process_label(*row.process)); }

void add_rows(Json& timeline, const Request& request, const Rows& rows, const Shown& shown) {
  Numbering<std::string> functions;
  std::vector<Sketch> sketches(rows.all().size());
  sketch_rows(request, rows, share_budget(shown), functions,
              [&](const Row& row, Sketch& sketch) { sketches[row.index] = std::move(sketch); });
  const Names names(request.run, functions, sketches);
  Time grain = 0;
  for (const Row* row : shown.rows) {
    const Sketch& sketch = sketches[row->index];
    grain =
        std::max({grain, sketch.activity.grain(), sketch.calls.grain(), sketch.samples.grain()});
    Json calls = Json::array();
    for (const auto& lane : sketch.calls.lanes()) {
      if (!lane.empty()) calls.push_back(names.slices_json(lane));
    }
    timeline["rows"].push_back({{"owner", owner_of(*row)},
                                {"name", short_text(row->name)},
                                {"activity", activity_json(sketch.activity.lanes().front())},
                                {"calls", std::move(calls)},
                                {"samples", names.slices_json(sketch.samples.lanes().front())}});
  }
  timeline["names"] = names.json;
  timeline["grain_ns"] = grain;
  add_messages(timeline, request, rows, shown);
}

void pour(const Stretch& stretch, std::vector<Stretch>& band, Time width) {
  for (size_t bin = (stretch.begin - band.front().begin) / width;
       bin < band.size() && band[bin].begin < stretch.end; ++bin) {
    const reader::Interval part =
        reader::Interval{stretch.begin, stretch.end}.within({band[bin].begin, band[bin].end});
    const double share = static_cast<double>(part.length()) / (stretch.end - stretch.begin);
    for (size_t i = 0; i < reader::activity_count; ++i) {
      band[bin].time.by_activity[i] += std::llround(share * stretch.time.by_activity[i]);
    }
    band[bin].time.paused += std::llround(share * stretch.time.paused);
  }
}

void add_bands(Json& timeline, const Request& request, const Rows& rows, const Shown& shown) {
  const std::vector<const Row*>& all = shown.rows;
  const size_t rows_per_band = (all.size() - 1) / max_bands + 1;
  const Time width = rows.span().length() / bins + 1;
  std::vector<Stretch> empty_band;
  for (Time begin = rows.span().begin; begin <= rows.span().end; begin += width)
    empty_band.push_back({begin, begin + width, {}});
  std::vector bands((all.size() - 1) / rows_per_band + 1, empty_band);
  std::mutex mutex;
  Numbering<std::string> functions;
  const auto add_to_band = [&](const Row& row, Sketch& sketch) {
    const size_t place = shown.places[row.index];
    if (place == Shown::nowhere) return;
    const std::lock_guard lock(mutex);
    for (const Stretch& stretch : sketch.activity.lanes().front()) {
      pour(stretch, bands[place / rows_per_band], width);
    }
  };
  const std::vector budgets(rows.all().size(), Budget{4 * bins, 0, 0});
  sketch_rows(request, rows, budgets, functions, add_to_band);
  for (size_t band = 0; band < bands.size(); ++band) {
    const size_t first = band * rows_per_band, count = std::min(rows_per_band, all.size() - first);
    timeline["rows"].push_back({{"owner", owner_of(*all[first])},
                                {"name", short_text(all[first]->name) +
                                             (count > 1 ? " +" + report::count(count - 1) : "")},
                                {"activity", activity_json(bands[band])},
                                {"calls", Json::array()},
                                {"samples", Json::array()}});
  }
  timeline["rows_per_band"] = rows_per_band;
  timeline["grain_ns"] = width;
}

}  // namespace

Json timeline_data(const Request& request) {
  const Rows rows(request);
  const Shown shown(request, rows);
  Json timeline{{"begin_ns", rows.span().begin},
                {"end_ns", rows.span().end},
                {"rows", Json::array()},
                {"rows_per_band", 1},
                {"names", Json::array()},
                {"messages", Json::array()},
                {"message_count", 0},
                {"helpers", shown.helpers}};
  (shown.rows.size() <= max_rows ? add_rows : add_bands)(timeline, request, rows, shown);
  return timeline;
}

}  // namespace lifeline::exports::html
