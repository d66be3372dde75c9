#include "transforms/values/InferFlags.hpp"

#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/analysis/values/PointerFacts.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Rule.hpp"
#include "transforms/support/Remake.hpp"

namespace jlm::transforms {
namespace {

using Overflow = ::llvm::ConstantRange::OverflowResult;

Flags FlagsThatHold(BinaryKind kind, const Node &node) {
  const IntegerFacts left = IntegerFacts::Of(BinaryOperation::Left(node));
  if (left.range().isFullSet() && left.bits().isUnknown())
    return 0;
  const IntegerFacts right = IntegerFacts::Of(BinaryOperation::Right(node));
  if (kind == BinaryKind::Or)
    return (left.bits().Zero | right.bits().Zero).isAllOnes() ? flag::Disjoint : 0;
  const auto flagIf = [](Overflow result, Flags flag) {
    return result == Overflow::NeverOverflows ? flag : 0;
  };
  return flagIf(left.range().unsignedAddMayOverflow(right.range()), flag::NoUnsignedWrap) |
         flagIf(left.range().signedAddMayOverflow(right.range()), flag::NoSignedWrap);
}

void InferOfArithmetic(Node &node, BinaryKind kind, Counter &changes) {
  if (kind != BinaryKind::Or && kind != BinaryKind::Add)
    return;
  if (const Flags added = FlagsThatHold(kind, node) & ~node.annotations.flags;
      added && changes.TryChange())
    node.annotations.flags |= added;
}

void InferOfCast(Node &node, CastKind kind, Counter &changes) {
  Output &operand = node.operand(0);
  if ((kind != CastKind::SExt && kind != CastKind::ZExt && kind != CastKind::UIToFP) ||
      (node.annotations.flags & flag::NonNegative) || !IntegerFacts::Of(operand).IsNonNegative() ||
      !changes.TryChange())
    return;
  node.annotations.flags |= flag::NonNegative;
  if (kind == CastKind::SExt)
    ReplaceNode(node,
                RemakeAs(node, CastOperation(CastKind::ZExt, operand.type(), node.output(0).type()),
                         {&operand})
                    .Results());
}

/// With SSE, only an aligned vector in memory can be an operand of arithmetic.
void InferAlignment(Node &access, Counter &changes) {
  const TypePtr type = AccessedType(access).shared();
  Output &address = access.operand(0);
  const uint64_t size = LayoutOf(access.region()).StoreSize(*type).value_or(1);
  const uint64_t alignment = std::min(PointerFacts::Of(address).alignment, std::bit_floor(size));
  if (alignment <= AlignmentOf(access) || !changes.TryChange())
    return;
  const size_t numStates = NumMemoryStateInputs(access);
  const uint32_t space = As<PointerType>(address.type())->address_space();
  const auto remake = [&](const auto &operation) {
    return RemakeAs(access, operation, access.Operands()).Results();
  };
  ReplaceNode(access, Is<LoadNonVolatileOperation>(&access)
                          ? remake(LoadNonVolatileOperation(type, numStates, alignment, space))
                          : remake(StoreNonVolatileOperation(type, numStates, alignment, space)));
}

} // namespace

void InferFlags(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    if (IsPlainLoadOrStore(&node) && Is<VectorType>(AccessedType(node)))
      InferAlignment(node, context.changes);
    else if (node.ninputs() == 0 || !Is<IntegerType>(node.input(0).type()))
      return;
    else if (const auto *binary = As<BinaryOperation>(&node))
      InferOfArithmetic(node, binary->kind(), context.changes);
    else if (const auto *cast = As<CastOperation>(&node))
      InferOfCast(node, cast->kind(), context.changes);
  });
}

} // namespace jlm::transforms
