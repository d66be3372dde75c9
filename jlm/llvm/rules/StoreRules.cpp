#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/rules/AccessRules.hpp"
#include "jlm/llvm/rules/Rules.hpp"

namespace jlm::llvm {
namespace {

using Store = StoreNonVolatileOperation;

/// That case is for `NormalizeStoreStore`, on the second store.
bool IsOverwrittenAtOnce(const Node &store) {
  const Input *user = store.noutputs() == 1 ? store.output(0).OnlyUser() : nullptr;
  return user && Is<Store>(user->node()) && user->node()->noutputs() == 1 &&
         IsSameAddress(Store::AddressInput(*user->node()).origin(),
                       Store::AddressInput(store).origin());
}

/// The first store goes in the same change: once bypassed, nothing orders it any more.
bool RemoveOverwrittenStore(Node &second) {
  const Replacement replacement =
      Store::NormalizeStoreStore(*As<Store>(&second), second.Operands());
  if (!replacement)
    return false;
  Node &first = *MemoryStateInputs(second)[0].origin().node();
  ReplaceNode(second, *replacement);
  first.region().Remove(first);
  return true;
}

Replacement RemoveUnreadStore(const Store & /*store*/, SimpleNode &node) {
  if (!IsNeverRead(node) || IsOverwrittenAtOnce(node))
    return std::nullopt;
  return MemoryStatesOf(node);
}

} // namespace

void AddStoreRules(RuleSet &rules) {
  rules.Add<Store>("normalizeStoreAllocaSingleUser",
                   "a store that is the only use of an alloca disappears",
                   Store::normalizeStoreAllocaSingleUser);
  rules.Add<Store>("NormalizeIOBarrierAllocaAddress", "a store within an alloca needs no barrier",
                   Store::NormalizeIOBarrierAllocaAddress);
  rules.Add<Store>("NormalizeDuplicateStates", "a store takes a state only once",
                   Store::NormalizeDuplicateStates);
  rules.AddInPlace<Store>("NormalizeStoreStore", "a store that is overwritten at once disappears",
                          RemoveOverwrittenStore);
  rules.Add<Store>("NormalizeStoreAlloca", "the first store to an alloca takes only its state",
                   Store::NormalizeStoreAlloca);
  rules.Add<Store>("NormalizeStoreMux", "a store moves ahead of a merge of states",
                   Store::NormalizeStoreMux);
  AddAccessRule<Store>(rules, "store-foreign-states",
                       "a store to one alloca drops the states of other memory", DropForeignStates);
  rules.Add<Store>("store-never-read", "a store whose bytes nothing reads disappears",
                   RemoveUnreadStore);
}

} // namespace jlm::llvm
