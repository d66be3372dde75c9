// Address arithmetic. In the normal form a constant offset is one step in bytes, so that equal
// addresses are equal nodes.

#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using Gep = GetElementPtrOperation;

Output *UseByteOffset(const Gep &gep, SimpleNode &node) {
  const auto offset = Gep::ConstantOffset(node);
  if (!offset || (gep.IsByteOffset() && *offset != 0))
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

} // namespace

void AddAddressRules(RuleSet &rules) {
  rules.Add<Gep>("gep-constant", "constant indices are an offset in bytes", UseByteOffset);
  rules.Add<Gep>("gep-twice", "two constant offsets are one", AddOffsets);
}

} // namespace jlm::llvm
