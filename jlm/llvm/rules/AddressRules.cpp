// Address arithmetic. In the normal form a constant offset is one step in bytes, so that equal
// addresses are equal nodes.

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using Gep = GetElementPtrOperation;

Output *UseByteOffset(const Gep &gep, SimpleNode &node) {
  const auto offset = Gep::ConstantOffset(node);
  if (!offset)
    return nullptr;
  const DataLayout &layout = LayoutOf(node.region());
  const uint32_t indexBits =
      layout.IndexBits(As<PointerType>(node.output(0).type())->address_space());
  if (gep.IsByteOffset() && *offset != 0 && layout.BitSize(node.operand(1).type()) == indexBits)
    return nullptr;
  return &Gep::CreateOffset(Gep::Base(node), *offset, node.annotations.flags);
}

Output *AddOffsets(const Gep & /*gep*/, SimpleNode &node) {
  Node *inner = TraceOrigin(Gep::Base(node)).node();
  const auto first = Is<Gep>(inner) ? Gep::ConstantOffset(*inner) : std::nullopt;
  const auto second = first ? Gep::ConstantOffset(node) : std::nullopt;
  if (!second)
    return nullptr;
  Flags flags = node.annotations.flags & inner->annotations.flags;
  if (!(flags & flag::InBounds))
    flags &= ~flag::NoSignedWrap;
  return &Gep::CreateOffset(RouteTo(node.region(), Gep::Base(*inner)), *first + *second, flags);
}

/// `&p[i + c]  =>  &p[i] + c`, so that neighbours are seen to be neighbours. Where the sum is
/// needed anyway, and `i` may not be, that would cost a register.
Output *SplitOffConstantIndex(const Gep &gep, SimpleNode &node) {
  constexpr uint32_t MaxBits = 12;
  Output &index = node.operand(node.ninputs() - 1);
  const Node *sum = AsBinary(index, BinaryKind::Add);
  const APInt *count = sum ? IntegerValueOf(BinaryOperation::Right(*sum)) : nullptr;
  const auto *pointer = As<PointerType>(node.output(0).type());
  const auto isIndex = [](const Input &user) { return Is<Gep>(user.node()); };
  if (!count || !pointer || !count->isSignedIntN(MaxBits) ||
      count->getBitWidth() != LayoutOf(node.region()).IndexBits(pointer->address_space()) ||
      !std::ranges::all_of(index.users(), isIndex))
    return nullptr;
  const auto stride = Gep::StrideOfIndex(node.input(node.ninputs() - 1));
  if (!stride || !::llvm::isUIntN(MaxBits, *stride))
    return nullptr;
  Outputs operands = node.Operands();
  operands.back() = &BinaryOperation::Left(*sum);
  return &Gep::CreateOffset(Gep::Create(gep.element_type(), operands),
                            count->getSExtValue() * static_cast<int64_t>(*stride));
}

Output *CompareOffsets(const CompareOperation &compare, SimpleNode &node) {
  if (!Is<PointerType>(CompareOperation::Left(node).type()) || !IsEquality(compare.relation()))
    return nullptr;
  const auto distance =
      Address(CompareOperation::Left(node)).DistanceFrom(Address(CompareOperation::Right(node)));
  if (!distance)
    return nullptr;
  return &IntegerConstantOperation::Create(
      node.region(), BoolType(), (*distance == 0) == (compare.relation() == Relation::Eq));
}

} // namespace

void AddAddressRules(RuleSet &rules) {
  rules.Add<Gep>("gep-constant", "constant indices are an offset in bytes", UseByteOffset);
  rules.Add<Gep>("gep-twice", "two constant offsets are one", AddOffsets);
  rules.Add<Gep>("gep-of-sum", "a constant part of an index is an offset in bytes",
                 SplitOffConstantIndex);
  rules.Add<CompareOperation>(
      "compare-offsets", "offsets from one address are equal as their numbers are", CompareOffsets);
}

} // namespace jlm::llvm
