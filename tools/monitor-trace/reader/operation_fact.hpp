#pragma once

#include "callbacks/trace/format/decode.hpp"
#include "callbacks/trace/format/encode.hpp"
#include "callbacks/trace/format/records/sync.hpp"
#include "tools/monitor-trace/reader/process.hpp"

namespace lifeline::reader {

// The SyncObject that a LockOperation stands for, so that visitors know only one form.
class OperationFact {
 public:
  OperationFact(const Process& process, const format::LockOperation& operation,
                format::Ticks time) {
    const auto site = process.operation_sites.find(operation.region);
    const format::SyncObject fact{operation.object,
                                  site != process.operation_sites.end() ? site->second : 0};
    format::Decoder(words_, format::encode(fact, 0, words_), time).next(record_);
  }
  OperationFact(const OperationFact&) = delete;
  OperationFact& operator=(const OperationFact&) = delete;

  const format::RawRecord& record() const { return record_; }

 private:
  format::Word words_[format::max_words(format::SyncObject{})];
  format::RawRecord record_;
};

}  // namespace lifeline::reader
