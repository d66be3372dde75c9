#include "transforms/calls/Arguments.hpp"

#include "jlm/llvm/analysis/calls/CallGraph.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/calls/Parameters.hpp"
#include "transforms/calls/StatedFacts.hpp"

#include <llvm/ADT/STLExtras.h>

namespace jlm::transforms {
namespace {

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

void Simplify(PassContext &context, Symbol &function, CallList calls) {
  Region &body = function.definition->body();
  const FunctionType &type = *As<FunctionType>(*function.valueType);
  std::vector<bool> isDropped;
  for (size_t i = 0; i < type.parameters().size(); ++i) {
    Output &parameter = body.argument(i);
    if (const auto *constant = parameter.HasUsers() ? CommonConstant(parameter, calls) : nullptr;
        constant && context.changes.TryChange()) {
      parameter.ReplaceWith(CreateValue(body, *constant));
      function.attributes = Intern(context.module, Attributes::Of(function).WithFoldedParameters());
    }
    isDropped.push_back(!parameter.HasUsers());
  }
  StateParameterFacts(context, function, calls);
  if (std::ranges::count(isDropped, true) == 0 || !context.changes.TryChange())
    return;
  ChangeParameters(context.module, function, calls, isDropped);
}

} // namespace

void SimplifyArguments(PassContext &context) {
  const CallGraph graph(context.module);
  // Callers first, so that a constant goes all the way down.
  for (Symbol *function : ::llvm::reverse(context.module.functions())) {
    const CallList calls = graph.CallsTo(*function);
    if (MayChangeParameters(graph, *function))
      Simplify(context, *function, calls);
  }
  context.module.Link();
}

} // namespace jlm::transforms
