#pragma once

// The intrinsics that passes know. A call that is added here continues the given states.

#include "jlm/llvm/ir/Module.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"

namespace jlm::llvm {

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

/// Declares the intrinsic for those types. `result` may be null.
Symbol &DeclareIntrinsic(Module &module, const OperationInfo &intrinsic, const TypePtr &result,
                         const Types &operands);

/// Calls one that may run anywhere. Without `result`, it gives a value of its first operand's type.
Output &CreateIntrinsic(const OperationInfo &intrinsic, Outputs operands,
                        const Type *result = nullptr);
inline Output &CreateIntrinsic(Builtin intrinsic, Outputs operands) {
  return CreateIntrinsic(InfoOf(intrinsic), std::move(operands));
}

/// The minimum or maximum that keeps what stands in that order to the other.
Builtin ExtremumKeeping(Relation order);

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
SimpleNode &CreateBlockMove(Module &module, Output &target, Output &source, Output &length,
                            CurrentStates &states);
/// The C library's `strlen`; null if the module has something else of that name.
Symbol *DeclareStringLength(Module &module);
SimpleNode &CreateStringLength(Symbol &strlen, Output &text, CurrentStates &states);
Output &CreateStackSave(Module &module, CurrentStates &states);
void CreateStackRestore(Module &module, Output &saved, CurrentStates &states);

} // namespace jlm::llvm
