#pragma once

// The intrinsics that passes know. A call that is added here continues the given states.

#include "jlm/llvm/ir/Module.hpp"

namespace jlm::llvm {

/// Whether the node calls an intrinsic whose name, after "llvm.", starts so.
bool CallsIntrinsic(const Node *node, std::string_view prefix = {});

/// Whether the node calls `memcpy`, `memmove` or `memset`.
bool IsBlockIntrinsic(const Node *node);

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

/// The same for one on integers, by its name without prefix and type, such as "smin".
Output &CreateIntegerIntrinsic(Module &module, const std::string &name, Outputs operands);

struct CurrentStates {
  Output *io;
  Output *memory;
};

/// A `memcpy` if `source` is an address, a `memset` if it is a byte. `length` is an i64.
SimpleNode &CreateBlockWrite(Module &module, Output &target, Output &source, Output &length,
                             CurrentStates &states);
Output &CreateStackSave(Module &module, CurrentStates &states);
void CreateStackRestore(Module &module, Output &saved, CurrentStates &states);

} // namespace jlm::llvm
