#pragma once

// The intrinsics that passes know. A call that is added here continues the given states.

#include "jlm/llvm/ir/Module.hpp"

namespace jlm::llvm {

/// Whether the node calls an intrinsic whose name, after "llvm.", starts so.
bool CallsIntrinsic(const Node *node, std::string_view prefix = {});

/// A `memcpy`, `memmove` or `memset` of a constant size that is not volatile.
struct BlockWrite {
  static std::optional<BlockWrite> Of(const Node *node);

  Input &target;
  /// The address to copy from, or for a `memset` the byte.
  Input &source;
  uint64_t size;

  bool IsFill() const { return Is<IntegerType>(source.type()); }
};

/// Calls one that may run anywhere, and gives a value of its first operand's type.
Output &CreatePureIntrinsic(Module &module, const std::string &name, Outputs operands);

struct CurrentStates {
  Output *io;
  Output *memory;
};

SimpleNode &CreateMemoryCopy(Module &module, Output &target, Output &source, uint64_t size,
                             CurrentStates &states);
Output &CreateStackSave(Module &module, CurrentStates &states);
void CreateStackRestore(Module &module, Output &saved, CurrentStates &states);

} // namespace jlm::llvm
