#include "jlm/llvm/ir/PlainAccess.hpp"

namespace jlm::llvm {

const Type &AccessedType(const Node &access) {
  const auto *load = As<LoadNonVolatileOperation>(&access);
  return load ? load->GetLoadedType() : As<StoreNonVolatileOperation>(&access)->GetStoredType();
}

size_t AlignmentOf(const Node &access) {
  const auto *load = As<LoadNonVolatileOperation>(&access);
  return load ? load->GetAlignment() : As<StoreNonVolatileOperation>(&access)->GetAlignment();
}

Location LocationOf(const Node &access) {
  Output &address = access.operand(0);
  if (const auto *load = As<LoadNonVolatileOperation>(&access))
    return Location::Of(address, load->GetLoadedType());
  if (const auto *store = As<StoreNonVolatileOperation>(&access))
    return Location::Of(address, store->GetStoredType());
  return {Address(address), std::nullopt};
}

bool IsAccessTo(const Node &node, const Address &address, const Type &type) {
  return IsPlainLoadOrStore(&node) && &AccessedType(node) == &type &&
         Address(node.operand(0)).DistanceFrom(address) == 0;
}

bool IsMarkerOf(const Node *node, const Location &location) {
  return Is<LifetimeOperation>(node) &&
         &LocationOf(*node).address.base() == &location.address.object();
}

} // namespace jlm::llvm
