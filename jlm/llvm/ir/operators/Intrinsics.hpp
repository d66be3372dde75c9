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

/// How the type appears in the name of an overloaded intrinsic, such as ".v4f32".
std::string IntrinsicSuffix(const Type &type);

/// Calls one that may run anywhere, by its whole name. Without `result`, it gives a value of its
/// first operand's type.
Output &CreatePureIntrinsic(Module &module, const std::string &name, Outputs operands,
                            const Type *result = nullptr);
/// The same for one that is overloaded on that type alone, by a stem such as "smin".
Output &CreateIntrinsic(const std::string &stem, Outputs operands);

/// The number whose root the node takes, if it calls the C library's `sqrt` and `llvm.sqrt` would
/// give the same value; or null.
Output *RadicandOf(const Node &node);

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
