#include "transforms/calls/Parameters.hpp"

#include "jlm/llvm/ir/Attributes.hpp"
#include "rvsdg/Control.hpp"
#include "transforms/support/Remake.hpp"

#include <llvm/ADT/STLExtras.h>

namespace jlm::transforms {
namespace {

const CallSite &SiteOf(const CallGraph::Call &call) {
  return As<CallOperation>(call.node)->site();
}

bool MayChangeCalls(const CallGraph &graph, const Symbol &function) {
  const auto mayChange = [&](const CallGraph::Call &call) {
    return !call.caller->traits.mustNotBeOptimized && SiteOf(call).type == function.valueType &&
           !SiteOf(call).effects.isPinned;
  };
  // Such a call needs its function to have the callee's signature.
  const auto isRequiredTailCall = [](const CallGraph::Call &call) {
    return SiteOf(call).tail == TailCall::Required;
  };
  return !graph.MayHaveUnknownCallers(function) &&
         std::ranges::all_of(graph.CallsTo(function), mayChange) &&
         std::ranges::none_of(graph.CallsIn(function), isRequiredTailCall) &&
         std::ranges::none_of(graph.IndirectCallsIn(function), isRequiredTailCall);
}

bool MayChangeSignature(const Symbol &function) {
  return function.isLocal && !function.traits.mustNotBeOptimized &&
         !function.traits.needsOwnFrame && !HasByValueParameter(function) &&
         !HasSpecialParameter(function) && !As<FunctionType>(*function.valueType)->IsVariadic();
}

template <class T>
std::vector<T> Without(const std::vector<T> &all, const std::vector<bool> &isDropped,
                       size_t first) {
  std::vector<T> kept;
  for (size_t i = 0; i < all.size(); ++i) {
    if (i < first || i - first >= isDropped.size() || !isDropped[i - first])
      kept.push_back(all[i]);
  }
  return kept;
}

const Attributes *Adjusted(Module &module, const Attributes &old,
                           const std::vector<bool> &isDropped) {
  return Intern(module, old.WithoutParameters(isDropped));
}

void ChangeArguments(Module &module, SimpleNode &node, const Symbol &callee,
                     const std::vector<bool> &isDropped, std::span<const NewParameter> added) {
  const CallOperation &call = *As<CallOperation>(&node);
  CallSite site = call.site();
  site.type = std::static_pointer_cast<const FunctionType>(callee.valueType);
  site.attributes = Adjusted(module, Attributes::Of(site), isDropped);
  const rvsdg::InsertBefore position(node);
  Outputs arguments;
  for (const NewParameter &parameter : added)
    arguments.push_back(&parameter.makeArgument(node));
  Outputs operands = node.Operands();
  Types types = call.ValueOperandTypes();
  const auto end = static_cast<ptrdiff_t>(1 + isDropped.size());
  operands.insert(operands.begin() + end, arguments.begin(), arguments.end());
  const Types addedTypes = TypesOf(arguments);
  types.insert(types.begin() + end, addedTypes.begin(), addedTypes.end());
  const CallOperation changed(site, Without(types, isDropped, 1), call.landing_pad());
  ReplaceNode(node, RemakeAs(node, changed, Without(operands, isDropped, 1)).Results());
}

} // namespace

bool MayChangeParameters(const CallGraph &graph, const Symbol &function) {
  return !graph.CallsTo(function).empty() && MayChangeSignature(function) &&
         MayChangeCalls(graph, function);
}

void ChangeParameters(Module &module, Symbol &function, CallList calls,
                      const std::vector<bool> &isDropped, std::span<const NewParameter> added) {
  Region &body = function.definition->body();
  const FunctionType &type = *As<FunctionType>(*function.valueType);
  Types parameters = Without(type.parameters(), isDropped, 0);
  std::vector<bool> isRemoved = isDropped;
  for (const NewParameter &parameter : added) {
    parameters.push_back(parameter.type);
    parameter.use(body.AddArgument(*parameter.type));
  }
  // What is left of their users is dead, such as address arithmetic.
  for (size_t i = 0; i < isDropped.size(); ++i) {
    if (Output &old = body.argument(i); isDropped[i] && old.HasUsers())
      old.ReplaceWith(rvsdg::PoisonOperation::Create(body, old.type()));
  }
  // The two states must stay the last arguments.
  for (size_t i = 0; i < 2 && !added.empty(); ++i) {
    Output &state = body.argument(isRemoved.size());
    state.ReplaceWith(body.AddArgument(state.type()));
    isRemoved.push_back(true);
  }
  body.RemoveArgumentsIf([&](const rvsdg::Argument &a) {
    return a.index() < isRemoved.size() && isRemoved[a.index()];
  });
  function.valueType = FunctionType::Create(type.result(), parameters);
  function.attributes = Adjusted(module, Attributes::Of(function), isDropped);
  for (const CallGraph::Call &call : calls)
    ChangeArguments(module, *call.node, function, isDropped, added);
}

} // namespace jlm::transforms
