#include "transforms/memory/Barriers.hpp"

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {

void RemoveBarriers(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    const auto *load = As<LoadNonVolatileOperation>(&node);
    Node *barrier = load ? LoadOperation::AddressInput(node).origin().node() : nullptr;
    if (!Is<IOBarrierOperation>(barrier))
      return;
    Output &value = IOBarrierOperation::ValueInput(*barrier).origin();
    const Address address(value);
    const Type &type = load->GetLoadedType();
    if ((address.IsWithinAlloca(type) || address.IsWithinGlobal(type)) &&
        context.changes.TryChange())
      LoadOperation::AddressInput(node).SetOrigin(value);
  });
}

} // namespace jlm::transforms
