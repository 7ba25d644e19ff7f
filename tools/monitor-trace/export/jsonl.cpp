// One JSON object a line: the run, then each process with its own records and its threads' records.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "callbacks/trace/format/catalogue.hpp"
#include "tools/monitor-trace/export/formats.hpp"
#include "tools/monitor-trace/export/output/sink.hpp"
#include "tools/monitor-trace/export/request.hpp"
#include "tools/monitor-trace/reader/walk.hpp"
#include "tools/monitor-trace/report/json_parts.hpp"
#include "tools/monitor-trace/report/labels.hpp"

namespace lifeline::exports {
namespace {

using reader::Time;
using report::json_string;

class JsonLines : public reader::Visitor {
 public:
  JsonLines(const reader::Run& run, Sink& out) : run_(run), out_(out) {
    for (const reader::Region& region : run.regions) names_.push_back(json_string(region.name));
  }

  void add(const report::Json& line) {
    out_.add(report::json_text(line), '\n');
    out_.end_record();
  }

  void begin_process(const reader::Process& process) {
    process_ = &process;
    owner_ = fmt::format(R"("process":{},"pid":{})", process.index, process.pid);
    process_owner_ = owner_;
    add({{"type", "process"},
         {"process", process.index},
         {"pid", process.pid},
         {"rank", report::rank_json(process)},
         {"host", process.host},
         {"command", process.command},
         {"parent_pid", process.parent_pid},
         {"forked", process.forked},
         {"begin_ns", process.begin},
         {"end_ns", process.end},
         {"ending", report::ending_label(process)},
         {"lost", process.lost}});
    reader::for_each_process_record(run_, process, [&](const format::RawRecord& raw) {
      if (raw.is<format::KindDefinition>() || raw.is<format::ProcessBegin>()) return;
      record(raw, process.clock.at(raw.time), nullptr);
    });
  }

  void begin_thread(const reader::Thread& thread) {
    owner_ = fmt::format(R"({},"thread":{},"tid":{})", process_owner_, thread.number, thread.tid);
    open("thread_begin", thread.begin);
    out_.add(R"(,"parent":)", thread.parent);
    if (thread.start_routine.offset != 0) {
      out_.add(R"(,"start_routine":)",
               json_string(run_.symbols.frames(thread.start_routine).back().function));
    }
    close();
  }

  void enter(const reader::Call& call) {
    open_crossing("enter", call, call.begin);
    if (call.resumed) out_.add(R"(,"resumed":true)");
    close();
  }

  void leave(const reader::Call& call, Time now, reader::Exit exit) {
    constexpr std::string_view exits[] = {"", R"(,"exit":"split")", R"(,"exit":"cut")",
                                          R"(,"exit":"unfinished")"};
    open_crossing("leave", call, now);
    out_.add(R"(,"duration_ns":)", now - call.begin, exits[static_cast<size_t>(exit)]);
    close();
  }

  void record(const format::RawRecord& raw, Time now, const reader::Call* innermost) {
    const format::KindDefinition& kind = format::catalogue[raw.kind];
    if (kind.name.empty()) return;
    open(kind.name, now);
    if (innermost != nullptr) out_.add(R"(,"in":)", names_[innermost->region]);
    format::for_each_field(kind, raw, [&](format::Text name, format::Text type, const auto& value) {
      const bool is_taken =
          name == "thread" || name == "type" || name == "process" || name == "pid";
      out_.add(",\"", is_taken ? "new_" : "", name, "\":");
      add_value(value);
      if constexpr (std::is_same_v<decltype(value), const format::Number&>) {
        explain(name, type, value, raw);
      }
    });
    close();
  }

 private:
  void open(std::string_view type, Time now) {
    out_.add(R"({"type":")", type, R"(","time_ns":)", now, ',', owner_);
  }

  void open_crossing(std::string_view type, const reader::Call& call, Time now) {
    open(type, now);
    out_.add(R"(,"name":)", names_[call.region], R"(,"kind":")", reader::name_of(call.kind), '"');
  }

  void close() {
    out_.add("}\n");
    out_.end_record();
  }

  void add_value(std::integral auto number) { out_.add(number); }
  void add_value(format::Text text) { out_.add(json_string(text)); }
  void add_value(const format::List& list) {
    std::string_view separator;
    out_.add('[');
    list.for_each([&](uint64_t item) { out_.add(std::exchange(separator, ","), item); });
    out_.add(']');
  }

  // Adds the name that a label or a code address stands for.
  void explain(format::Text name, format::Text type, uint64_t value, const format::RawRecord& raw) {
    if (name == "label") out_.add(R"(,"name":)", names_[process_->region(value).region]);
    if (type != "Address" || value == 0) return;
    const reader::Code code = process_->modules.locate(value, raw.time);
    if (name == "site") {
      out_.add(R"(,"place":)", json_string(run_.symbols.own_frame(code.call_site()).text()));
    } else if (raw.is<format::Sample>()) {
      out_.add(R"(,"place":)", json_string(run_.symbols.frames(code).front().text()));
    }
  }

  const reader::Run& run_;
  Sink& out_;
  std::vector<std::string> names_;  // as JSON, by region
  const reader::Process* process_ = nullptr;
  std::string process_owner_, owner_;  // the keys that say whose record it is
};

// One stream after another, so that the same trace always gives the same lines.
void write_lines(const Request& request, Sink& out) {
  const reader::Run& run = request.run;
  JsonLines lines(run, out);
  lines.add({{"type", "run"},
             {"creator", signature},
             {"key", run.key},
             {"start_realtime_ns", run.start_realtime_ns},
             {"duration_ns", run.end}});
  uint64_t words = 0;
  for (const reader::Process& process : run.processes) {
    for (const reader::Stream& stream : process.blocks.threads) words += stream.words();
  }
  Progress progress("Exporting", words);
  for (const reader::Process& process : run.processes) {
    if (!request.selection.has(process)) continue;
    lines.begin_process(process);
    for (const reader::Stream& stream : process.blocks.threads) {
      reader::Lane{run, request.selection, process, stream, progress}.walk(lines);
    }
  }
}

}  // namespace

void write_jsonl(const Request& request) {
  write_file(request.destination, "", [&](Sink& out) { write_lines(request, out); });
}

}  // namespace lifeline::exports
