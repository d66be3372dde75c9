#include "jlm/llvm/analysis/memory/AddressUsers.hpp"

#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {

void AddressWalk::Add(const Output &address, Offset offset) {
  // Only an address that has been through a merge can be met again.
  if (offset || merges_ == Merges::AreShown || merged_.insert(&address).second)
    pending_.emplace_back(&address, offset);
}

bool AddressWalk::All(::llvm::function_ref<bool(Input &, Offset)> accepts) {
  Offset offset;
  const auto visit = [&](Input &user) {
    if (mayGoOn && !mayGoOn())
      return false;
    return (mayRun && !mayRun(user.region())) || Follow(user, offset) || accepts(user, offset);
  };
  while (!pending_.empty()) {
    const Output *address = nullptr;
    std::tie(address, offset) = pending_.pop_back_val();
    if (!AllUsers(*address, std::cref(visit)))
      return false;
  }
  return true;
}

bool AddressWalk::Follow(const Input &user, Offset offset) {
  const Node *node = user.node();
  if (user.index() == 0 && Is<IOBarrierOperation>(node)) {
    Add(node->output(0), offset);
    return true;
  }
  if (user.index() == 0 && Is<GetElementPtrOperation>(node) &&
      Is<PointerType>(node->output(0).type())) {
    // The bound keeps sums of offsets from overflowing.
    const bool isKnown = offset && std::abs(*offset) < INT32_MAX;
    const Offset step = isKnown ? GetElementPtrOperation::ConstantOffset(*node) : std::nullopt;
    Add(node->output(0), step ? Offset(*offset + *step) : Offset());
    return true;
  }
  return merges_ == Merges::AreFollowed && FollowMerge(user, offset);
}

bool AddressWalk::FollowMerge(const Input &user, Offset offset) {
  Node *node = user.node();
  Node *owner = node ? nullptr : user.region().owner();
  if (Is<SelectOperation>(node)) {
    Add(node->output(0));
  } else if (const auto *entered = As<rvsdg::ThetaNode>(node)) {
    Add(entered->loop_value(user.index()).pre);
  } else if (Is<rvsdg::GammaNode>(owner)) {
    Add(owner->output(user.index()));
  } else if (const auto *theta = As<rvsdg::ThetaNode>(owner); theta && user.index() > 0) {
    const rvsdg::LoopValue value = theta->loop_value(user.index() - 1);
    if (!value.IsInvariant())
      Add(value.pre);
    Add(value.output, value.IsInvariant() ? offset : Offset());
  } else {
    return false;
  }
  return true;
}

bool AllAddressUsers(const Output &address, ::llvm::function_ref<bool(Input &)> accepts) {
  AddressWalk walk(AddressWalk::Merges::AreShown);
  walk.Add(address);
  return walk.All([&](Input &user, AddressWalk::Offset /*offset*/) { return accepts(user); });
}

bool IsReadSource(const Input &user) {
  if (UsesOf(user) != use::Reads)
    return false;
  if (!Is<CallOperation>(user.node()))
    return true;
  // A callee that keeps nothing may still compare the address.
  const ValueAttributes stated = ValueAttributes::Of(user);
  const ::llvm::CaptureComponents learned = stated.Captures();
  return InfoOf(user.node()).UseOf(user.index() - 1).uses == use::Reads || stated.IsByValue() ||
         ::llvm::capturesNothing(learned) || ::llvm::capturesAddressIsNullOnly(learned);
}

bool IsWriteTarget(const Input &user) {
  if (Is<StoreNonVolatileOperation>(user.node()))
    return user.index() == 0;
  if ((UsesOf(user) & ~use::Reads) != use::Writes)
    return false;
  const Footprint footprint = Footprint::Of(*user.node());
  return footprint.OnlyTarget() != nullptr;
}

} // namespace jlm::llvm
