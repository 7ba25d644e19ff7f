#include "tools/monitor-trace/reader/block_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <tuple>

namespace lifeline::reader {
namespace {

using format::BlockHeader;
using format::BlockType;

struct Scan {
  std::map<uint32_t, std::vector<Block>> streams;
  std::vector<std::string> problems;
};

// Where the next block may begin, from `offset` on, or the file's end. Sets `junk` if anything but
// zeros lies before that.
uint64_t next_candidate(const InputFile& file, uint64_t offset, bool& junk) {
  static_assert(format::block_alignment == sizeof(uint64_t));
  std::array<uint64_t, 1024> window;
  while (const size_t count = file.read(offset, window.data(), sizeof window) / sizeof(uint64_t)) {
    for (size_t i = 0; i < count; ++i, offset += sizeof(uint64_t)) {
      const auto type = static_cast<BlockType>(window[i] & UINT32_MAX);
      if (type == BlockType::tail || type == BlockType::chunk) return offset;
      junk |= window[i] != 0;
    }
  }
  return offset;
}

void keep_one_per_sequence(std::vector<Block>& blocks) {
  std::sort(blocks.begin(), blocks.end(), [](const Block& a, const Block& b) {
    return std::tie(a.sequence, b.words, b.is_tail) < std::tie(b.sequence, a.words, a.is_tail);
  });
  const auto same = [](const Block& a, const Block& b) { return a.sequence == b.sequence; };
  blocks.erase(std::unique(blocks.begin(), blocks.end(), same), blocks.end());
}

Scan scan(const InputFile& file) {
  Scan found;
  uint64_t size = file.size(), offset = sizeof(format::FileHeader), good_until = offset;
  bool junk = false;
  const auto end_junk = [&] {
    if (junk)
      found.problems.push_back(fmt::format("skipped damaged bytes {} to {}", good_until, offset));
    junk = false;
  };
  for (BlockHeader header{}; file.read(offset, header);) {
    if (!header.valid()) {
      junk |= header.type != BlockType{};
      offset = next_candidate(file, offset + format::block_alignment, junk);
      continue;
    }
    end_junk();
    Block block{offset,        header.start,   header.sequence,
                header.thread, header.words(), header.type == BlockType::tail};
    if (block.word_offset(header.capacity) > size)
      size = std::max(file.size(), block.word_offset(0));
    auto& blocks = found.streams[header.stream];
    if (block.word_offset(header.capacity) > size) {
      block.words =
          std::min<uint64_t>(block.words, (size - block.word_offset(0)) / sizeof(format::Word));
      // A chunk that a kill cut short is still whole in its tail.
      const auto is_copy = [&](const Block& other) { return other.sequence == block.sequence; };
      if (std::none_of(blocks.begin(), blocks.end(), is_copy)) {
        found.problems.push_back(fmt::format("it is truncated at byte {}", size));
      }
    }
    blocks.push_back(block);
    good_until = offset += header.extent();
  }
  std::array<char, sizeof(BlockHeader)> rest{};
  file.read(offset, rest);
  if (rest != decltype(rest){})
    found.problems.push_back(fmt::format("it is truncated at byte {}", size));
  end_junk();
  for (auto& [number, blocks] : found.streams) keep_one_per_sequence(blocks);
  return found;
}

// Drops what a running process added after the block `last`.
void cut_after(std::vector<Block>& blocks, const Block& last) {
  std::erase_if(blocks, [&](const Block& block) { return block.sequence > last.sequence; });
  if (!blocks.empty() && blocks.back().sequence == last.sequence) blocks.back().words = last.words;
}

}  // namespace

uint64_t Stream::words() const {
  return std::accumulate(blocks.begin(), blocks.end(), uint64_t{0},
                         [](uint64_t sum, const Block& block) { return sum + block.words; });
}

// One scan of a file that is being written may pass a place just before it is filled. Whatever the
// first scan saw, all that came before it is in place for the second.
BlockIndex index_blocks(const InputFile& file, const std::string& path, Damage& damage) {
  const Scan first = scan(file);
  Scan second = scan(file);
  for (const std::string& problem : first.problems) {
    if (std::count(second.problems.begin(), second.problems.end(), problem) == 0) continue;
    damage.add(path, problem);
  }
  BlockIndex index;
  for (const auto& [number, seen_first] : first.streams) {
    Stream stream{number, std::move(second.streams[number])};
    if (number != format::process_stream) cut_after(stream.blocks, seen_first.back());
    if (stream.blocks.empty()) continue;
    if (const uint64_t missing = stream.blocks.back().sequence + 1ULL - stream.blocks.size()) {
      damage.add(path, fmt::format("stream {} lacks {} of its blocks", number, missing));
    }
    stream.blocks.shrink_to_fit();
    (number == format::process_stream ? index.process : index.threads.emplace_back()) =
        std::move(stream);
  }
  return index;
}

std::optional<Block> find_chunk(const InputFile& file, uint32_t stream, uint32_t sequence) {
  Scan found = scan(file);
  for (const Block& block : found.streams[stream]) {
    if (block.sequence == sequence && !block.is_tail) return block;
  }
  return {};
}

}  // namespace lifeline::reader
