#pragma once

#include <future>
#include <utility>

#include "tools/monitor-trace/export/output/byte_buffer.hpp"
#include "tools/monitor-trace/export/output/output_file.hpp"

namespace lifeline::exports {

// One producer's way into a file. Another thread writes each full buffer while the next is being
// filled. Several sinks may share a file, and their records never mix.
class alignas(64) Sink : public ByteBuffer {
 public:
  explicit Sink(OutputFile& file) : file_(file) {}
  Sink(const Sink&) = delete;

  [[gnu::always_inline]] void end_record() {
    if (size() >= batch_bytes) [[unlikely]]
      hand_over();
  }

  // What has not been flushed when the sink is destroyed is dropped.
  void flush() {
    wait();
    file_.append(view());
    clear();
  }

 private:
  static constexpr size_t batch_bytes = 1 << 19;

  void wait() {
    if (writing_.valid()) writing_.get();
  }

  [[gnu::noinline]] void hand_over() {
    wait();
    std::swap<ByteBuffer>(*this, full_);
    clear();
    writing_ = std::async(std::launch::async, [this] { file_.append(full_.view()); });
  }

  OutputFile& file_;
  ByteBuffer full_;
  std::future<void> writing_;  // Its destructor waits, so it comes after what the write uses.
};

// Writes one file of an export with fill(Sink&).
template <class Fill>
void write_file(const Destination& destination, const std::string& suffix, Fill&& fill) {
  OutputFile file(destination, suffix);
  Sink sink(file);
  fill(sink);
  sink.flush();
  file.close();
}

}  // namespace lifeline::exports
