#pragma once

/// \file
/// Address arithmetic.

#include "jlm/llvm/ir/Flags.hpp"
#include "jlm/llvm/ir/Types.hpp"

namespace jlm::llvm {

/// Address arithmetic. Operands: the base address, then the indices into `element_type`.
class GetElementPtrOperation final : public Declared<GetElementPtrOperation, FlaggedOperation> {
public:
  /// The result is a vector of addresses if any operand is a vector.
  GetElementPtrOperation(const Type &elementType, const Types &operands);

  static Output &Create(const Type &elementType, const Outputs &operands, Flags flags = 0);
  /// The address `offset` bytes after `base`. This is the normal form of a constant offset.
  static Output &CreateOffset(Output &base, int64_t offset, Flags flags = 0);

  static Output &Base(const Node &node) { return node.operand(0); }
  static Node::InputIteratorRange Indices(const Node &node) { return {node, 1, node.ninputs()}; }
  /// The bytes that the node adds to its base, if that is a constant of moderate size.
  static std::optional<int64_t> ConstantOffset(const Node &node);

  /// The bytes between the elements that an index counts, unless it selects a field or a lane.
  static std::optional<uint64_t> StrideOfIndex(const Input &index);

  const Type &element_type() const { return *elementType_; }
  /// Whether it has the form that `CreateOffset` gives.
  bool IsByteOffset() const;
  std::string debug_string() const override { return "gep " + elementType_->debug_string(); }
  auto Key() const { return std::tie(elementType_); }

private:
  TypePtr elementType_;
};

} // namespace jlm::llvm
