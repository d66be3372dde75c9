#include "jlm/llvm/analysis/points-to/Wrappers.hpp"

#include "jlm/llvm/analysis/memory/Escape.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Routing.hpp"

#include <llvm/ADT/SetVector.h>

namespace jlm::llvm::points_to {

bool IsFollowed(const Symbol &function) {
  // A naked function is assembly that finds its parameters by itself, and returns by itself.
  return function.lambda() && function.isExact &&
         !(function.traits.needsOwnFrame && DoesNotReturn(function.definition->body()));
}

const Symbol *FollowedCallee(const Node &call) {
  const CallSite &site = As<CallOperation>(&call)->site();
  const Symbol *callee = CallOperation::DirectCallee(call);
  return callee && IsFollowed(*callee) && callee->valueType == site.type && site.bundles.empty()
             ? callee
             : nullptr;
}

Wrappers::Wrappers(const Module &module) {
  for (const Symbol *function : module.functions()) {
    if (function->isRemoved || !IsFollowed(*function) || IsInCycle(*function))
      continue;
    Output &result = function->definition->body().result(0).origin();
    if (auto found =
            Is<PointerType>(result.type()) ? FindAllocations(result) : std::vector<const Node *>();
        !found.empty())
      allocations_[function] = std::move(found);
  }
}

std::span<const Node *const> Wrappers::AllocationsOf(const Symbol &function) const {
  const auto found = allocations_.find(&function);
  return found == allocations_.end() ? std::span<const Node *const>() : found->second;
}

bool Wrappers::Allocates(const Node *node) const {
  if (!Is<CallOperation>(node))
    return false;
  if (const Symbol *callee = FollowedCallee(*node))
    return allocations_.contains(callee);
  const CallSite &site = As<CallOperation>(node)->site();
  return !site.effects.isPinned && site.bundles.empty() &&
         (InfoOf(node).Has(trait::Allocates) || Calls(node, Builtin::Realloc));
}

std::vector<const Node *> Wrappers::FindAllocations(Output &result) const {
  std::vector<const Node *> allocations;
  ::llvm::SmallSetVector<Output *, 8> values;
  values.insert(&TraceThroughBarriers(result));
  for (size_t i = 0; i < values.size(); ++i) {
    Output &value = *values[i];
    const Choices choices = ChoicesOf(value);
    for (Output *choice : choices)
      values.insert(&TraceThroughBarriers(*choice));
    if (!choices.empty() || IsPoison(value) || Is<ZeroOperation>(value.node()) ||
        Is<UndefOperation>(value.node()))
      continue;
    if (!Allocates(value.node()) || value.index() != 0 || !AddressFlow::Of(value).captures.empty())
      return {};
    allocations.push_back(value.node());
  }
  return allocations;
}

} // namespace jlm::llvm::points_to
