#pragma once

#include "transforms/nests/Nest.hpp"

namespace jlm::transforms {

/// Where a new nest may keep arrays of temporaries. They must never add up: neither over the nests
/// of a function, nor over the frames of a recursion.
enum class BufferHome : uint8_t {
  /// Below the frame, for as long as the nest runs, and only as much as it needs.
  BelowFrame,
  /// In the frame, where all nests share the room. For a nest that writes only to objects which are
  /// there too, in a function that cannot call itself.
  Frame,
  None,
};

/// What every common ABI gives without realigning the frame.
constexpr size_t MinBufferAlignment = 16;

BufferHome BufferHomeFor(const Nest &nest);

/// Makes arrays for a part of a new nest, and bounds their lives. Each function continues `memory`,
/// which is the state at the place that is being built.
class Buffers {
public:
  Buffers(BufferHome home, Output &io) : home_(home), io_(&io) {}

  /// Gives the address of an array of `count` elements, which is an i64 of at most `most`.
  Output &Add(const Type &element, Output &count, uint64_t most, Output *&memory);
  /// Ends the lives of all.
  void Release(Output *&memory);

private:
  BufferHome home_;
  Output *io_;
  /// The stack pointer before the first array below the frame.
  Output *saved_ = nullptr;
  std::vector<Node *> inFrame_;
};

} // namespace jlm::transforms
