#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "callbacks/trace/format/file.hpp"
#include "tools/monitor-trace/reader/damage.hpp"
#include "tools/monitor-trace/reader/input_file.hpp"

namespace lifeline::reader {

struct Block {
  uint64_t offset;  // of its header
  format::Ticks start;
  uint32_t sequence;
  uint32_t thread;
  uint32_t words;
  bool is_tail;

  uint64_t word_offset(size_t word) const {
    return offset + sizeof(format::BlockHeader) + word * sizeof(format::Word);
  }
};

// The records of the process, or of threads that follow one another, in time order.
struct Stream {
  uint32_t number = 0;
  std::vector<Block> blocks;

  uint64_t words() const;
};

// Where the records of one file are. Of a running process this is a snapshot: each later pass sees
// the same records, and the process's stream defines all that the others use.
struct BlockIndex {
  Stream process;
  std::vector<Stream> threads;
};

BlockIndex index_blocks(const InputFile& file, const std::string& path, Damage& damage);

// The chunk that a running process made of a tail after it was indexed.
std::optional<Block> find_chunk(const InputFile& file, uint32_t stream, uint32_t sequence);

}  // namespace lifeline::reader
