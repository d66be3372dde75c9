#include "jlm/llvm/analysis/memory/Escape.hpp"

#include "jlm/llvm/analysis/memory/AddressUsers.hpp"
#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"

#include <llvm/ADT/DenseSet.h>

namespace jlm::llvm {
namespace {

/// A question follows an address into so many parameters; any further one is taken to keep it.
constexpr size_t MaxParameters = 32;

/// The question is asked for many accesses to the object, and its cost must not grow with those.
constexpr size_t MaxUsersOfPrivateObject = 64;

/// What a callee does with an argument.
struct Handling {
  bool mayKeep = true;
  bool mayReturn = true;
  bool mayFree = true;
};

/// What is known so far within one question, by the callee's parameter.
using Handlings = ::llvm::DenseMap<const Output *, Handling>;

class Follower {
public:
  explicit Follower(Handlings &handlings) : handlings_(handlings) {}

  AddressFlow Follow(const Output &address) {
    walk_.Add(address);
    walk_.All([&](const Input &user, AddressWalk::Offset /*offset*/) {
      Visit(user);
      return true;
    });
    return std::move(flow_);
  }

private:
  void Visit(const Input &user) {
    Node *node = user.node();
    const SimpleNode *simple = As<SimpleNode>(node);
    // A branch on a number that is computed from the address keeps nothing.
    if (!simple) {
      flow_.isReturned |= !node && !Is<rvsdg::ThetaNode>(user.region().owner());
      return;
    }
    if (Is<CallOperation>(node))
      return VisitCall(user);
    const PointerUses uses = UsesOf(user);
    if (uses & use::Returns)
      std::ranges::for_each(node->outputs(), [&](const Output &result) {
        if (!result.type().IsState())
          walk_.Add(result);
      });
    if (uses == 0 || (simple->operation().IsPure() && (uses & use::Returns)))
      return;
    if (uses & use::Captures)
      flow_.captures.push_back(node);
    else
      (IsAccess(node) ? flow_.accesses : flow_.receivers).push_back(node);
  }

  static bool IsAccess(Node *node) {
    return Is<LoadOperation>(node) || Is<StoreOperation>(node) || Is<LifetimeOperation>(node);
  }

  void VisitCall(const Input &user) {
    Node &call = *user.node();
    if (ValueAttributes::Of(user).IsByValue())
      return;
    flow_.receivers.push_back(&call);
    const Handling handling = HandlingOf(user);
    if (handling.mayKeep)
      flow_.captures.push_back(&call);
    if (handling.mayFree)
      flow_.frees.push_back(&call);
    if (const Output *result = CallOperation::Value(call); result && handling.mayReturn)
      walk_.Add(*result);
  }

  Handling HandlingOf(const Input &argument) {
    const Node &call = *argument.node();
    const CallSite &site = As<CallOperation>(&call)->site();
    const size_t position = argument.index() - 1;
    const PointerUses uses = UsesOf(argument);
    const Handling stated{(uses & use::Captures) != 0, (uses & (use::Returns | use::Captures)) != 0,
                          (uses & use::Frees) &&
                              !ValueAttributes::Of(argument).Has(Attribute::NoFree)};
    if ((!stated.mayKeep && !stated.mayFree) || position >= site.type->parameters().size())
      return stated;
    const Symbol *callee = CallOperation::DirectCallee(call);
    if (!callee || !callee->isExact || !callee->lambda() || callee->valueType != site.type ||
        callee->traits.mustNotBeOptimized || !ModuleOf(call.region()).MayLookInto(*callee))
      return stated;
    const Handling found = HandlingOf(callee->definition->body().argument(position));
    return {stated.mayKeep && found.mayKeep, stated.mayReturn && found.mayReturn,
            stated.mayFree && found.mayFree};
  }

  Handling HandlingOf(const Output &parameter) {
    if (const auto known = handlings_.find(&parameter); known != handlings_.end())
      return known->second;
    if (handlings_.size() >= MaxParameters)
      return {};
    // A recursion keeps nothing that its first level does not.
    const Handlings before = handlings_;
    const bool givesPointer = Is<PointerType>(parameter.region().result(0).type());
    handlings_[&parameter] = {.mayKeep = false, .mayReturn = givesPointer, .mayFree = false};
    const AddressFlow inner = Follower(handlings_).Follow(parameter);
    handlings_[&parameter].mayReturn = inner.isReturned;
    const bool keeps = !inner.captures.empty() || (inner.isReturned && !givesPointer);
    // What was found meanwhile may rest on that assumption.
    for (auto &[other, handling] : handlings_) {
      if (before.contains(other))
        continue;
      handling.mayFree |= !inner.frees.empty();
      handling = keeps ? Handling() : handling;
    }
    return handlings_[&parameter];
  }

  Handlings &handlings_;
  AddressFlow flow_;
  AddressWalk walk_{AddressWalk::Merges::AreFollowed};
};

} // namespace

AddressFlow AddressFlow::Of(const Output &address) {
  Handlings handlings;
  return Follower(handlings).Follow(address);
}

bool IsPlainlyPrivate(const Output &object) {
  size_t numLeft = MaxUsersOfPrivateObject;
  AddressWalk walk(AddressWalk::Merges::AreFollowed);
  walk.mayGoOn = [&] { return numLeft-- > 0; };
  walk.Add(object);
  return IsOwnObject(object) && walk.All([](const Input &user, AddressWalk::Offset /*offset*/) {
    return !(UsesOf(user) & (use::Captures | use::Returns));
  });
}

} // namespace jlm::llvm
