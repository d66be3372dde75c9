#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/rules/AccessRules.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Routing.hpp"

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

/// A store of `undef` must stay: the bytes that are there may be poison, which is worse.
bool WritesPoison(const Input &written) {
  return IsPoison(TraceOrigin(written.origin()));
}

Replacement RemoveStoreOfNothing(const Store & /*store*/, SimpleNode &node) {
  if (!WritesPoison(Store::StoredValueInput(node)))
    return std::nullopt;
  return MemoryStatesOf(node);
}

Replacement RemoveStoreOfContents(const Store & /*store*/, SimpleNode &node) {
  if (!StoresWhatIsThere(node))
    return std::nullopt;
  return MemoryStatesOf(node);
}

/// The copy of a pointer through an integer leaves this behind.
Replacement StorePointerItself(const Store &store, SimpleNode &node) {
  const Node *producer = TraceOrigin(Store::StoredValueInput(node).origin()).node();
  const auto *cast = As<CastOperation>(producer);
  const DataLayout &layout = LayoutOf(node.region());
  if (!cast || cast->kind() != CastKind::PtrToInt || cast->argument(0) != PointerType::Create() ||
      layout.BitSize(*cast->argument(0)) != layout.BitSize(store.GetStoredType()))
    return std::nullopt;
  return Store::CreateNode(Store::AddressInput(node).origin(),
                           RouteTo(node.region(), producer->operand(0)), MemoryStatesOf(node),
                           store.GetAlignment())
      .Results();
}

/// Whether nothing has written the bytes of a local object before the node.
bool IsFresh(const Node &node, const Input &address, uint64_t size) {
  const Location bytes{Address(address.origin()), size};
  const Node *last = Is<AllocaOperation>(bytes.address.object().node())
                         ? FindLastAccess(node, bytes, [](const Node &) { return false; })
                         : nullptr;
  return Is<AllocaOperation>(last) || Is<LifetimeOperation>(last);
}

/// That is how Rust makes an array that is not initialized.
bool WritesUndefOverUndef(const Node &node, const BlockWrite &write) {
  return (write.IsFill() ? rvsdg::TraceOperation<UndefOperation>(write.source.origin()) != nullptr
                         : IsFresh(node, write.source, write.size)) &&
         IsFresh(node, write.target, write.size);
}

Replacement RemoveBlockOfNothing(const CallOperation & /*call*/, SimpleNode &node) {
  const auto write = BlockWrite::Of(&node);
  if (!write ||
      (write->size > 0 && !WritesPoison(write->source) && !WritesUndefOverUndef(node, *write)))
    return std::nullopt;
  return MemoryStatesOf(node);
}

Replacement FillFromRegister(const CallOperation & /*call*/, SimpleNode &node) {
  const auto fill = BlockWrite::Of(&node);
  const APInt *byte = fill ? IntegerValueOf(fill->source.origin()) : nullptr;
  Output *io = byte ? AwaitedIOState(CallOperation::Callee(node)) : nullptr;
  if (!io || fill->size > 8 || !std::has_single_bit(fill->size))
    return std::nullopt;
  Region &region = node.region();
  Output &address = IOBarrierOperation::Create(fill->target.origin(), RouteTo(region, *io));
  Output &value = IntegerConstantOperation::Create(region, APInt::getSplat(fill->size * 8, *byte));
  return Store::CreateNode(address, value, MemoryStatesOf(node),
                           ValueAttributes::Of(fill->target).Alignment())
      .Results();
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
  rules.Add<Store>("store-poison", "a store of poison disappears", RemoveStoreOfNothing);
  rules.Add<Store>("store-unchanged", "a store of what was loaded from there disappears",
                   RemoveStoreOfContents);
  rules.Add<Store>("store-pointer", "a pointer is stored as it is, and not as an integer",
                   StorePointerItself);
  rules.Add<CallOperation>("block-empty", "a copy or a fill that gives no byte a value disappears",
                           RemoveBlockOfNothing);
  rules.Add<CallOperation>("memset-small", "a constant fill that fits a register is a store",
                           FillFromRegister);
}

} // namespace jlm::llvm
