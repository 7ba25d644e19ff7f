#include "tools/monitor-trace/reader/record_cursor.hpp"

#include <fmt/core.h>

#include <utility>

namespace lifeline::reader {
namespace {

constexpr size_t frugal_words = 1024;

bool still_holds(const InputFile& file, const Block& tail) {
  format::BlockHeader header{};
  return file.read(tail.offset, header) && header.sequence == tail.sequence &&
         header.words() >= tail.words;
}

}  // namespace

bool RecordCursor::read_window(size_t words) {
  if (!file_) file_ = std::make_unique<InputFile>(*path_);
  window_.resize(words);
  const size_t bytes = words * sizeof(format::Word);
  const auto read = [&] {
    return file_->read(block_.word_offset(position_), window_.data(), bytes) == bytes;
  };
  bool whole = read();
  if (whole && block_.is_tail && !still_holds(*file_, block_)) {
    const auto chunk = find_chunk(*file_, stream_->number, block_.sequence);
    block_.is_tail = false;
    if (chunk) block_.offset = chunk->offset;
    whole = chunk && read();
  }
  if (buffering_ == Buffering::frugal) file_.reset();
  return whole;
}

void RecordCursor::skip_rest_of_block() {
  damage_->add(*path_, fmt::format("skipped damaged bytes {} to {}", block_.word_offset(position_),
                                   block_.word_offset(block_.words)));
  position_ = block_.words;
  skipped_ = true;
}

bool RecordCursor::refill(format::RawRecord& record) {
  position_ -= decoder_.words_left();
  words_read_ -= decoder_.words_left();
  decoder_ = {};
  size_t limit = buffering_ == Buffering::frugal ? frugal_words : format::max_block_words;
  while (true) {
    if (position_ == block_.words) {
      if (next_block_ == stream_->blocks.size()) return false;
      const uint32_t expected = next_block_ == 0 ? 0 : block_.sequence + 1;
      block_ = stream_->blocks[next_block_++];
      position_ = 0;
      if (block_.words == 0) continue;
      record.time = block_.start;
      if (std::exchange(skipped_, false) || block_.sequence != expected) {
        record = {.time = block_.start, .kind = interruption};
        return true;
      }
    }
    const size_t words = std::min<size_t>(block_.words - position_, limit);
    const bool whole = read_window(words);
    format::Decoder decoder(window_.data(), words, record.time);
    if (whole && decoder.next(record)) {
      decoder_ = decoder;
      position_ += words;
      words_read_ += words;
      return true;
    }
    if (whole && position_ + words < block_.words) {
      limit = format::max_block_words;  // The record may be longer than a frugal window.
    } else {
      skip_rest_of_block();
    }
  }
}

}  // namespace lifeline::reader
