#include "transforms/calls/Arguments.hpp"

#include "jlm/llvm/analysis/calls/CallGraph.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/calls/StatedFacts.hpp"
#include "transforms/support/Remake.hpp"

#include <llvm/ADT/STLExtras.h>

namespace jlm::transforms {
namespace {

using CallList = std::span<const CallGraph::Call>;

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

/// A recursive call may pass the parameter itself.
const rvsdg::SimpleOperation *CommonConstant(const Output &parameter, CallList calls) {
  const rvsdg::SimpleOperation *common = nullptr;
  for (const CallGraph::Call &call : calls) {
    const Output &argument =
        TraceOrigin(CallOperation::Arguments(*call.node)[parameter.index()].origin());
    const rvsdg::SimpleOperation *constant = ConstantOperationOf(argument);
    if (&argument != &parameter && (!constant || (common && constant != common)))
      return nullptr;
    common = constant ? constant : common;
  }
  return common;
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

void DropArguments(Module &module, SimpleNode &node, const Symbol &callee,
                   const std::vector<bool> &isDropped) {
  const CallOperation &call = *As<CallOperation>(&node);
  CallSite site = call.site();
  site.type = std::static_pointer_cast<const FunctionType>(callee.valueType);
  site.attributes = Intern(module, Attributes::Of(site).WithoutParameters(isDropped));
  const CallOperation shorter(site, Without(call.ValueOperandTypes(), isDropped, 1),
                              call.landing_pad());
  ReplaceNode(node, RemakeAs(node, shorter, Without(node.Operands(), isDropped, 1)).Results());
}

void Simplify(PassContext &context, Symbol &function, CallList calls) {
  Region &body = function.definition->body();
  const FunctionType &type = *As<FunctionType>(*function.valueType);
  std::vector<bool> isDropped;
  for (size_t i = 0; i < type.parameters().size(); ++i) {
    Output &parameter = body.argument(i);
    if (const auto *constant = parameter.HasUsers() ? CommonConstant(parameter, calls) : nullptr;
        constant && context.changes.TryChange())
      parameter.ReplaceWith(CreateValue(body, *constant));
    isDropped.push_back(!parameter.HasUsers());
  }
  StateParameterFacts(context, function, calls);
  if (std::ranges::count(isDropped, true) == 0 || !context.changes.TryChange())
    return;
  function.valueType =
      FunctionType::Create(type.result(), Without(type.parameters(), isDropped, 0));
  function.attributes =
      Intern(context.module, Attributes::Of(function).WithoutParameters(isDropped));
  body.RemoveArgumentsIf([&](const rvsdg::Argument &a) {
    return a.index() < isDropped.size() && isDropped[a.index()];
  });
  for (const CallGraph::Call &call : calls)
    DropArguments(context.module, *call.node, function, isDropped);
}

} // namespace

void SimplifyArguments(PassContext &context) {
  const CallGraph graph(context.module);
  // Callers first, so that a constant goes all the way down.
  for (Symbol *function : ::llvm::reverse(context.module.functions())) {
    const CallList calls = graph.CallsTo(*function);
    if (!calls.empty() && MayChangeSignature(*function) && MayChangeCalls(graph, *function))
      Simplify(context, *function, calls);
  }
  context.module.Link();
}

} // namespace jlm::transforms
