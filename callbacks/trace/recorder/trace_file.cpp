#include "callbacks/trace/recorder/trace_file.hpp"

#include <sys/uio.h>

#include "callbacks/trace/recorder/descriptor.hpp"
#include "callbacks/trace/recorder/files.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/process.hpp"
#include "callbacks/trace/recorder/run.hpp"
#include "callbacks/trace/recorder/settings.hpp"
#include "callbacks/trace/recorder/source.hpp"
#include "callbacks/trace/recorder/tail.hpp"

namespace lifeline::trace {
namespace {

using format::BlockHeader;
using format::BlockType;
using format::FileHeader;

// Holds the file's header and what a small process has to say about itself.
constexpr size_t first_bytes = 8 << 10;

constinit GuardedFile file;
constinit FileHeader* file_header = nullptr;
constinit std::atomic<uint64_t> file_end{0};
constinit uint64_t size_cap = 0;
constinit char zeros[largest_tail_bytes];

size_t whole_pages(size_t bytes) { return sys::round_up(bytes, getpagesize()); }

BlockHeader tail_header(uint32_t stream, size_t bytes) {
  return BlockHeader::make(BlockType::tail, stream,
                           (bytes - sizeof(BlockHeader)) / sizeof(format::Word));
}

// A block that was cut short is wiped, so that it reads as a hole. Returns 0 or an errno value.
int write_whole(int descriptor, iovec head, iovec body, uint64_t offset) {
  const iovec parts[] = {head, body};
  const long written = sys::call(SYS_pwritev, descriptor, parts, 2, offset, 0);
  if (written == static_cast<long>(head.iov_len + body.iov_len)) return 0;
  if (written > 0) sys::call(SYS_pwrite64, descriptor, zeros, written, offset);
  return written < 0 ? -written : ENOSPC;
}

// Writing past RLIMIT_FSIZE would kill the program, which may lower it at any time. The last part
// of either limit is left to the process's stream, without which the rest has no names.
int refusal(uint32_t stream, uint64_t end) {
  const auto exceeds = [&](uint64_t limit) {
    return end > (stream == format::process_stream
                      ? limit
                      : limit - std::min<uint64_t>(limit / 16, 1 << 20));
  };
  if (size_cap != 0 && exceeds(size_cap)) return format::lost_to_size_cap;
  return exceeds(soft_limit(RLIMIT_FSIZE)) ? EFBIG : 0;
}

// Returns the block's offset, or minus the cause of the failure.
int64_t add_block(int descriptor, BlockHeader header, void* body, size_t alignment) {
  if (descriptor < 0) return descriptor;
  uint64_t old_end = file_end;
  uint64_t offset = 0;
  uint64_t new_end = 0;
  do {
    offset = sys::round_up(old_end, alignment);
    new_end = offset + header.extent();
    if (const int cause = refusal(header.stream, new_end); cause != 0) return -cause;
  } while (!file_end.compare_exchange_weak(old_end, new_end));

  const int error = write_whole(descriptor, {&header, sizeof header},
                                {body, header.extent() - sizeof header}, offset);
  if (error == 0) return offset;
  file_end.compare_exchange_strong(new_end, old_end);
  return -error;
}

bool succeeded(int64_t result) {
  if (result < 0) __atomic_store_n(&file_header->loss_cause, -result, __ATOMIC_RELAXED);
  return result >= 0;
}

// Returns the address, or minus an errno value.
int64_t map_part(int descriptor, size_t bytes, uint64_t offset) {
  return sys::call(SYS_mmap, nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor,
                   offset);
}

// An exec keeps the pid, so the name has a number too.
int create_unused_name() {
  format::Path& path = file.path();
  bool made_folder = false;
  for (unsigned image = 0;;) {
    path.resize(0);
    format::append_host(path << run_folder() << "/");
    path << "-" << process().pid << "-" << image << format::file_suffix;
    const int error = file.create();
    if (error == EEXIST) {
      ++image;
    } else if (error == ENOENT && !std::exchange(made_folder, true)) {
      path.resize(run_folder().size());  // This host may have a folder of its own.
      format::make_folders(path);
    } else {
      return error;
    }
  }
}

// Where the first tail does not fit, the header alone still counts what is lost.
int begin_file(Stream& process_stream) {
  const GuardedFile::Use use(file);
  if (use.descriptor() < 0) return -use.descriptor();
  if (soft_limit(RLIMIT_FSIZE) < sizeof(FileHeader)) return EFBIG;
  const size_t bytes = whole_pages(first_bytes);
  FileHeader header;
  header.start_realtime_ns = sys::now(CLOCK_REALTIME);
  if (const int error = write_whole(use.descriptor(), {&header, sizeof header}, {}, 0))
    return error;
  const int64_t address = map_part(use.descriptor(), bytes, 0);
  if (address < 0) return -address;
  file_header = reinterpret_cast<FileHeader*>(address);
  file_end = sizeof header;
  const BlockHeader tail = tail_header(format::process_stream, bytes - sizeof header);
  if (succeeded(add_block(use.descriptor(), tail, zeros, format::block_alignment))) {
    process_stream.tail = reinterpret_cast<BlockHeader*>(file_header + 1);
  }
  return 0;
}

}  // namespace

bool create_trace_file(Stream& process_stream) {
  if (!process().forked) size_cap = setting(options::max_size);
  file.close();
  int error = create_unused_name();
  if (error == 0) error = begin_file(process_stream);
  if (error == 0) return true;
  file.close();
  format::FixedText<400> message;
  message << "process " << process().pid << " runs untraced: cannot write to " << run_folder()
          << ": " << strerror(error);
  warn(message.view());
  return false;
}

// The zeros reserve the disk space; without them a full disk would be a SIGBUS later.
BlockHeader* add_tail(const Stream& stream, size_t bytes) {
  const GuardedFile::Use use(file);
  BlockHeader header = tail_header(stream.id, whole_pages(bytes));
  header.sequence = stream.tail != nullptr ? stream.tail->sequence + 1 : 0;
  const int64_t offset = add_block(use.descriptor(), header, zeros, getpagesize());
  if (!succeeded(offset)) return nullptr;
  const int64_t address = map_part(use.descriptor(), header.extent(), offset);
  if (succeeded(address)) return reinterpret_cast<BlockHeader*>(address);
  // Its sequence number is free again.
  sys::call(SYS_pwrite64, use.descriptor(), zeros, sizeof header, offset);
  uint64_t end = offset + header.extent();
  file_end.compare_exchange_strong(end, offset);
  return nullptr;
}

bool add_chunk(BlockHeader* tail) {
  const GuardedFile::Use use(file);
  const uint32_t words = Progress(tail).words();
  BlockHeader header = BlockHeader::make(BlockType::chunk, tail->stream, words);
  header.sequence = tail->sequence;
  header.thread = tail->thread;
  header.start = tail->start;
  header.progress = words;
  return succeeded(add_block(use.descriptor(), header, words_of(tail), format::block_alignment));
}

void count_lost() { __atomic_fetch_add(&file_header->lost, 1, __ATOMIC_RELAXED); }

}  // namespace lifeline::trace
