#pragma once

// The instructions for simple nodes. Operands and results leave out the states.

#include "jlm/llvm/interpreter/translate/Emitter.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"

namespace jlm::llvm::interpreter {

// Each gives the slots of the node's value, or nothing if the node is not of its kind.

/// Arithmetic, comparisons, casts, selects and addresses.
std::optional<Slots> EmitComputingNode(Emitter &emitter, const Node &node,
                                       ArrayRef<Operand> operands);
/// The parts of vectors and aggregates.
std::optional<Slots> EmitElementNode(Emitter &emitter, const Node &node,
                                     ArrayRef<Operand> operands);
/// Loads, stores, atomics, allocas and lifetime markers.
std::optional<Slots> EmitMemoryNode(Emitter &emitter, const Node &node, ArrayRef<Operand> operands);
/// A call of the intrinsic with that stem.
std::optional<Slots> EmitNumericIntrinsic(Emitter &emitter, std::string_view stem, const Type &type,
                                          ArrayRef<Operand> arguments, Flags flags);
std::optional<Slots> EmitOtherIntrinsic(Emitter &emitter, std::string_view stem, const Type *type,
                                        ArrayRef<Operand> arguments);

// What these share.

Slots EmitBinary(Emitter &emitter, BinaryKind kind, const Operand &left, const Operand &right,
                 Flags flags = 0);
Slots EmitCompare(Emitter &emitter, Relation relation, const Operand &left, const Operand &right,
                  Flags flags = 0);
Slot EmitOffset(Emitter &emitter, Slot address, uint64_t offset);
Slots EmitSelect(Emitter &emitter, Slot condition, ArrayRef<Slot> ifTrue, ArrayRef<Slot> ifFalse);
Slots EmitRepack(Emitter &emitter, const Slots &slots, const Shape &from, const Shape &to);
Slots EmitLoad(Emitter &emitter, Slot address, const Type &type);
void EmitStore(Emitter &emitter, Slot address, const Operand &value);

} // namespace jlm::llvm::interpreter
