// Memory that is used again, so that its amount follows the live requests and communicators.
#pragma once

#include <cstddef>
#include <new>
#include <utility>

namespace lifeline::trace::mpi {

// Null when the address space is exhausted. Takes no lock.
void* take_block(size_t bytes);
void give_back(void* block, size_t bytes);

template <class T>
T* make(T value) {
  void* const block = take_block(sizeof(T));
  return block != nullptr ? new (block) T(std::move(value)) : nullptr;
}

template <class T>
void discard(T* object) {
  give_back(object, sizeof(T));
}

// Room for the length of a scope: on the stack if it is small.
class Scratch {
 public:
  explicit Scratch(size_t bytes)
      : bytes_(bytes), data_(bytes <= sizeof small_ ? small_ : take_block(bytes)) {}
  ~Scratch() {
    if (data_ != small_) give_back(data_, bytes_);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  // Null when the address space is exhausted.
  template <class T>
  T* as() const {
    return static_cast<T*>(data_);
  }

 private:
  alignas(8) char small_[256];
  size_t bytes_;
  void* data_;
};

}  // namespace lifeline::trace::mpi
