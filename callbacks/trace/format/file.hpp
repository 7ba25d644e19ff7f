// The layout of a trace on disk: FOLDER/run-KEY/HOST-PID-N.trace, one file per process image.
//
// A file is a FileHeader and then blocks, each at a multiple of `block_alignment`. Zeros may lie
// between blocks. The blocks of one stream, in the order of their sequence numbers, hold its
// records in time order. Stream 0 describes the process; any other belongs to one thread at a time.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace lifeline::format {

static_assert(std::endian::native == std::endian::little);

using Ticks = uint64_t;  // The process's own clock; ClockAnchor records give its scale.
using Word = uint32_t;   // Records are whole words, and no word of a record is zero.

inline constexpr std::string_view run_prefix = "run-";
inline constexpr std::string_view file_suffix = ".trace";
// Starts the key of a run that holds only one host's share of an MPICH job.
inline constexpr std::string_view partial_run_prefix = "run-hydra-";

inline constexpr uint64_t file_magic = 0x454e494c4546494c;  // "LIFELINE"
inline constexpr uint32_t version = 1;
inline constexpr uint32_t process_stream = 0;
inline constexpr size_t block_alignment = 8;
inline constexpr uint32_t max_block_words = 0xffff;

// Why events were lost: an errno value, or this for the user's size cap.
inline constexpr uint32_t lost_to_size_cap = 0x10000;

struct FileHeader {
  uint64_t magic = file_magic;
  uint32_t version = format::version;
  uint32_t loss_cause = 0;
  uint64_t start_realtime_ns = 0;  // Orders runs, and the images of one pid.
  uint64_t lost = 0;               // Events that were emitted and could not be recorded.
};

// A `tail` is mapped by the process, which appends to it. When it is full, it is either copied to
// the end of the file as a `chunk` and used again under the next sequence number, or left for a
// larger tail. Where a tail and a chunk share a sequence number, the longer one counts, and the
// tail if they are equal: a kill may have cut the chunk short.
//
// A copy of a running process's tail is good if, afterwards, the header still has the same sequence
// number and no fewer words. If not, those records are by then in a chunk.
enum class BlockType : uint32_t { tail = 0x4c494154, chunk = 0x4b4e4843 };  // "TAIL", "CHNK"

struct BlockHeader {
  BlockType type;
  uint32_t stream;
  uint32_t capacity;  // Words between this header and the block's end.
  uint32_t check;     // Tells a header from damage, and from records when searching for the next.
  uint32_t sequence;  // Counts from 0 in each stream.
  uint32_t thread;    // Whose records come first; a ThreadBegin record changes that.
  Ticks start;        // The time that the first record's delta counts from.
  uint64_t progress;  // The low 16 bits count the published words; the rest is the writer's.

  static constexpr BlockHeader make(BlockType type, uint32_t stream, uint32_t capacity) {
    BlockHeader header{type, stream, capacity, 0, 0, 0, 0, 0};
    header.check = header.expected_check();
    return header;
  }

  constexpr uint32_t words() const { return progress & max_block_words; }

  // Bytes from the start of this header to where the next block may begin.
  constexpr size_t extent() const {
    const size_t bytes = sizeof(BlockHeader) + size_t{capacity} * sizeof(Word);
    return (bytes + block_alignment - 1) & ~(block_alignment - 1);
  }

  constexpr bool valid() const {
    return (type == BlockType::tail || type == BlockType::chunk) && check == expected_check() &&
           capacity <= max_block_words && words() <= capacity;
  }

  constexpr uint32_t expected_check() const {
    const uint64_t fixed = (uint64_t{stream} << 32 | capacity) + static_cast<uint32_t>(type);
    return (fixed * 0x9e3779b97f4a7c15) >> 32;
  }
};

static_assert(sizeof(FileHeader) == 32 && sizeof(BlockHeader) == 40);

}  // namespace lifeline::format
