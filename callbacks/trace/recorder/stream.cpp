#include "callbacks/trace/recorder/stream.hpp"

#include <cstring>
#include <utility>

#include "callbacks/trace/format/records/process.hpp"
#include "callbacks/trace/recorder/trace_file.hpp"

namespace lifeline::trace {
namespace {

using format::BlockHeader;
using format::Role;

// Most threads record little, so a stream has to fill a small tail a few times to get a large one.
constexpr size_t smallest_tail_bytes = 4 << 10;
constexpr uint32_t small_blocks = 3;
constexpr uint64_t retry_ns = 50'000'000;
constexpr size_t gap_words = format::max_words(format::Gap{});

size_t room_in(const BlockHeader* tail) {
  return tail != nullptr ? tail->capacity - Progress(tail).words() : 0;
}

void publish(BlockHeader* tail, Progress progress) {
  __atomic_store_n(&tail->progress, progress.bits(), __ATOMIC_RELEASE);
}

// The order keeps the tail readable at every instant: it is empty before it has a new identity.
void restart(const Stream& stream, BlockHeader* tail, uint32_t sequence) {
  publish(tail, {stream.known_time, 0});
  tail->thread = stream.thread;
  tail->start = stream.known_time;
  __atomic_store_n(&tail->sequence, sequence, __ATOMIC_RELEASE);
  std::atomic_thread_fence(std::memory_order_release);
}

// Makes every later try_append fail, and any that a handler has interrupted.
void seal(const Stream& stream) {
  const uint32_t words = Progress(stream.tail).words();
  if (words < stream.tail->capacity) words_of(stream.tail)[words] = ~format::Word{0};
  publish(stream.tail, {stream.known_time + 1, words});
}

bool move_to_new_tail(Stream& stream, size_t bytes) {
  BlockHeader* const tail = add_tail(stream, bytes);
  if (tail == nullptr) return false;
  restart(stream, tail, tail->sequence);
  if (stream.tail != nullptr) seal(stream);
  stream.tail = tail;
  return true;
}

bool make_room(Stream& stream, size_t words) {
  BlockHeader* const tail = stream.tail;
  const size_t bytes = sizeof(BlockHeader) + words * sizeof(format::Word);
  if (tail == nullptr) {
    return move_to_new_tail(stream, bytes <= smallest_tail_bytes ? bytes : largest_tail_bytes);
  }
  const bool is_small = tail->extent() < largest_tail_bytes / 2;
  const bool has_outgrown = words > tail->capacity || tail->sequence == small_blocks;
  if (is_small && has_outgrown && move_to_new_tail(stream, largest_tail_bytes)) return true;
  if (words > tail->capacity || !add_chunk(tail)) return false;
  restart(stream, tail, tail->sequence + 1);
  std::memset(words_of(tail), 0, tail->capacity * sizeof(format::Word));
  return true;
}

void put(Stream& stream, const Draft& draft, Ticks time) {
  const uint32_t used = Progress(stream.tail).words();
  time = std::max(time, stream.known_time);
  const size_t count =
      draft.encode(draft.record, time - stream.known_time, words_of(stream.tail) + used);
  publish(stream.tail, Progress(time, used + count));
  stream.known_time = time;
}

}  // namespace

void lose(Stream& stream, const Draft& draft) {
  if (draft.role != Role::event) return;
  __atomic_fetch_add(&stream.lost, 1, __ATOMIC_RELAXED);
  count_lost();
}

bool append(Stream& stream, const Draft& draft, Ticks time) {
  stream.known_time = stream.tail != nullptr ? Progress(stream.tail).time(stream.known_time) : time;
  const size_t wanted = gap_words + draft.max_words + reserved_words;
  const bool refused = stream.retry_at != 0;
  if (refused || room_in(stream.tail) < wanted) {
    if (!refused || now() >= stream.retry_at) {
      stream.retry_at = make_room(stream, wanted) ? 0 : now() + ticks_in(retry_ns);
    }
    if (stream.retry_at != 0 || room_in(stream.tail) < wanted) {
      const bool may_use_reserve = draft.role == Role::process || draft.role == Role::thread;
      const bool fits = may_use_reserve && room_in(stream.tail) >= draft.max_words;
      fits ? put(stream, draft, time) : lose(stream, draft);
      return fits;
    }
  }
  if (stream.lost != 0) put(stream, Draft::of(format::Gap{std::exchange(stream.lost, 0)}), time);
  put(stream, draft, time);
  return true;
}

}  // namespace lifeline::trace
