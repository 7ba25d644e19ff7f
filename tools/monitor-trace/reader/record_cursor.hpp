#pragma once

#include <memory>
#include <string>
#include <vector>

#include "callbacks/trace/format/decode.hpp"
#include "tools/monitor-trace/reader/block_index.hpp"

namespace lifeline::reader {

enum class Buffering {
  whole_blocks,  // The fastest.
  frugal,        // 4 KB and no open descriptor, for thousands of cursors at once.
};

// Reads one stream's records in order, skipping and reporting what is damaged.
class RecordCursor {
 public:
  // The kind of the record that stands in for those that were skipped.
  static constexpr unsigned interruption = 0;

  RecordCursor(const std::string& path, const Stream& stream, Damage& damage,
               Buffering buffering = Buffering::whole_blocks)
      : path_(&path), stream_(&stream), damage_(&damage), buffering_(buffering) {}

  // Give it the same `record` each time. Its fields are good until the next call.
  [[gnu::always_inline]] bool next(format::RawRecord& record) {
    return decoder_.next(record) || refill(record);
  }

  // The thread that the current block began with.
  uint32_t block_thread() const { return block_.thread; }

  // How far it has come, for showing progress.
  uint64_t words_read() const { return words_read_; }

 private:
  bool refill(format::RawRecord& record);
  bool read_window(size_t words);
  void skip_rest_of_block();

  const std::string* path_;
  const Stream* stream_;
  Damage* damage_;
  Buffering buffering_;
  std::unique_ptr<InputFile> file_;
  std::vector<format::Word> window_;
  format::Decoder decoder_;
  Block block_{};
  size_t next_block_ = 0;
  size_t position_ = 0;  // in the block, of the window's end
  uint64_t words_read_ = 0;
  bool skipped_ = false;
};

}  // namespace lifeline::reader
