// Rules on a whole object, on the stack or on the heap, all of whose uses are known.
#include "jlm/llvm/analysis/memory/AddressUsers.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

void RemoveAll(const std::vector<Node *> &nodes) {
  for (Node *node : nodes)
    BypassAndRemove(*node);
}

bool RemoveWritesToUnreadAlloca(Node &alloca) {
  const Output &address = AllocaOperation::Address(alloca);
  // A lone store has a rule of its own.
  if (address.OnlyUser() && Is<StoreNonVolatileOperation>(address.OnlyUser()->node()))
    return false;
  std::vector<Node *> writers;
  const auto onlyWrites = [&](const Input &user) {
    writers.push_back(user.node());
    return Is<LifetimeOperation>(user.node()) || IsWriteTarget(user);
  };
  if (!AllAddressUsers(address, onlyWrites) || writers.empty())
    return false;
  RemoveAll(writers);
  return true;
}

/// The node's last memory state that stands for some memory, or null.
Output *LastRealState(const Node &node) {
  for (size_t i = node.ninputs(); i > 0 && Is<MemoryStateType>(node.input(i - 1).type()); --i) {
    Output &state = node.operand(i - 1);
    if (!Is<AllocaOperation>(state.node()) || AllocaOperation::Address(*state.node()).HasUsers())
      return &state;
  }
  return nullptr;
}

/// What takes the state of an alloca that nothing addresses takes another of its states twice.
bool DropUnusedAlloca(Node &alloca) {
  if (AllocaOperation::Address(alloca).HasUsers())
    return false;
  bool changed = false;
  for (Input &user : AllocaOperation::State(alloca).users()) {
    if (Output *other = Is<SimpleNode>(user.node()) ? LastRealState(*user.node()) : nullptr) {
      user.SetOrigin(*other);
      changed = true;
    }
  }
  return changed;
}

/// The constant that the node copies over the whole alloca, if that can stand in for it.
Symbol *ConstantCopiedTo(const Node &alloca, const Node *node) {
  const auto copy = BlockWrite::Of(node);
  const auto *module = As<Module>(alloca.region().graph());
  Output &address = AllocaOperation::Address(alloca);
  if (!copy || !module || copy->size != AllocaOperation::Size(alloca) ||
      &copy->source.type() != &address.type() || !IsSameAddress(copy->target.origin(), address))
    return nullptr;
  Symbol *source = SymbolOf(copy->source.origin());
  const bool fits = source && source->isConstant && source->definition && !source->isInterposable &&
                    module->layout().StoreSize(*source->valueType) >= copy->size;
  return fits ? source : nullptr;
}

/// The alignment that a node needs of what it reads. A function of the program may count on all
/// that the alloca has.
uint64_t AlignmentNeededBy(const Input &read, const Node &alloca) {
  const uint64_t given = As<AllocaOperation>(&alloca)->object().alignment;
  if (const auto *load = As<LoadNonVolatileOperation>(read.node()))
    return std::min<uint64_t>(load->GetAlignment(), given);
  const bool isKnownCall = InfoOf(read.node()).Has(trait::Library) || IsBlockIntrinsic(read.node());
  return isKnownCall ? std::min(ValueAttributes::Of(read).Alignment(), given) : given;
}

/// That is how a local table, such as `int days[] = {31, 28, …}`, comes in.
bool ReadFromConstant(Node &alloca) {
  Symbol *constant = nullptr;
  std::vector<Node *> needless;
  // Alignments.
  uint64_t needed = 1;
  uint64_t copied = 1;
  const auto isUnderstood = [&](const Input &user) {
    if (IsReadSource(user)) {
      needed = std::max(needed, AlignmentNeededBy(user, alloca));
      return true;
    }
    needless.push_back(user.node());
    if (Is<LifetimeOperation>(user.node()))
      return true;
    if (constant || !IsWriteTarget(user))
      return false;
    constant = ConstantCopiedTo(alloca, user.node());
    copied =
        constant ? ValueAttributes::Of(BlockWrite::Of(user.node()).value().source).Alignment() : 1;
    return constant != nullptr;
  };
  Output &address = AllocaOperation::Address(alloca);
  if (!AllAddressUsers(address, isUnderstood) || !constant || needed > copied)
    return false;
  RemoveAll(needless);
  address.ReplaceWith(CreateValue(alloca.region(), SymbolOperation(*constant)));
  return true;
}

bool IsNullTest(const Input &user, Output &object) {
  const auto *compare = As<CompareOperation>(user.node());
  return compare && IsEquality(compare->relation()) && IsSameValue(user.origin(), object) &&
         rvsdg::TraceOperation<ZeroOperation>(CompareOperation::Right(*user.node()));
}

bool IsPlainCall(const Node *node) {
  const auto *call = As<CallOperation>(node);
  return call && !call->landing_pad() && !call->site().effects.isPinned;
}

/// C and C++ both allow an allocation to be left out, and then to be taken as a success.
bool RemoveUnreadAllocation(Node &call) {
  if (!InfoOf(&call).Has(trait::Allocates) || !IsPlainCall(&call))
    return false;
  Output &object = *CallOperation::Value(call);
  std::vector<Node *> needless;
  std::vector<Node *> tests;
  const auto isUnderstood = [&](const Input &user) {
    const bool isTest = IsNullTest(user, object);
    (isTest ? tests : needless).push_back(user.node());
    return isTest || IsWriteTarget(user) ||
           (InfoOf(user.node()).Has(trait::Deallocates) && IsPlainCall(user.node()));
  };
  if (!AllAddressUsers(object, isUnderstood))
    return false;
  for (Node *test : tests) {
    const bool holds = As<CompareOperation>(test)->relation() == Relation::Ne;
    ReplaceNode(*test,
                Outputs{&IntegerConstantOperation::Create(test->region(), BoolType(), holds)});
  }
  object.ReplaceWith(rvsdg::PoisonOperation::Create(call.region(), object.type()));
  needless.push_back(&call);
  RemoveAll(needless);
  return true;
}

} // namespace

void AddObjectRules(RuleSet &rules) {
  rules.AddInPlace<AllocaOperation>("alloca-never-read",
                                    "the writes to an alloca that nothing reads disappear",
                                    RemoveWritesToUnreadAlloca);
  rules.AddInPlace<AllocaOperation>("alloca-constant",
                                    "a copy of a constant that is only read is that constant",
                                    ReadFromConstant);
  rules.AddInPlace<AllocaOperation>("alloca-unused", "an alloca that nothing uses disappears",
                                    DropUnusedAlloca);
  rules.AddInPlace<CallOperation>("allocation-never-read",
                                  "an object on the heap that nothing reads disappears",
                                  RemoveUnreadAllocation);
}

} // namespace jlm::llvm
