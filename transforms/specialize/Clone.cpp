#include "transforms/specialize/Clone.hpp"

#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/Steps.hpp"
#include "transforms/inlining/BodyCopier.hpp"
#include "transforms/support/Redirect.hpp"

namespace jlm::transforms::specialize {
namespace {

bool HasAssembly(const Symbol &function) {
  return AnyNode(function.definition->body(), [](Node &node) {
    const auto *callee = Is<CallOperation>(&node)
                             ? rvsdg::TraceOperation<ForeignValueOperation>(
                                   TraceThroughBarriers(CallOperation::Callee(node)))
                             : nullptr;
    return callee && callee->symbols().empty();
  });
}

} // namespace

std::optional<std::string_view> WhyNotClonable(const Symbol &function) {
  if (!function.lambda())
    return "its body is not known";
  if (function.traits.mustNotBeOptimized)
    return "it is optnone";
  if (function.traits.needsOwnFrame || As<FunctionType>(*function.valueType)->IsVariadic())
    return "it is variadic, or uses setjmp or the addresses of its labels";
  if (function.traits.mustNotBeCopied)
    return "it has a call that must not be copied";
  if (function.traits.inlineHint == InlineHint::Never && HasAssembly(function))
    return "it is noinline, and its inline assembly may define a label";
  return std::nullopt;
}

Symbol &CloneFunction(Module &module, const Symbol &original, std::string name,
                      std::span<const Node *> nodes) {
  const Attributes *attributes = Intern(module, Attributes::Of(original).WithFoldedParameters());
  Symbol &clone = module.AddSymbol({.kind = Symbol::Kind::Function,
                                    .name = std::move(name),
                                    .valueType = original.valueType,
                                    .addressSpace = original.addressSpace,
                                    .isDiscardable = true,
                                    .isLocal = true,
                                    .isExact = true,
                                    .traits = original.traits,
                                    .foundEffects = original.foundEffects,
                                    .attributes = attributes,
                                    .entryCount = original.entryCount,
                                    .numDirectEntries = original.numDirectEntries,
                                    .callingConvention = original.callingConvention});
  rvsdg::LambdaNode &lambda = module.DefineFunction(clone);
  module.source().DeclareCopy(clone, original);

  BodyCopier copier(module, clone, original, nullptr);
  Region &body = original.definition->body();
  for (size_t i = 0; i < lambda.NumParameters(); ++i) {
    copier.Substitute(body.argument(i), lambda.body().argument(i));
    if (const std::string_view name = body.argument(i).name(); !name.empty())
      lambda.body().argument(i).SetName(name);
  }
  lambda.SetResults(copier.CopyContents(body, lambda.body()));
  lambda.annotations = copier.Adapt(original.definition->annotations);
  for (const Node *&node : nodes)
    node = copier[node->output(0)].node();
  return clone;
}

Symbol &Template::copy() {
  if (!copy_)
    copy_ = &CloneFunction(context_.module, original_, original_.name + ".inlined");
  return *copy_;
}

std::vector<SimpleNode *> Template::InlineAt(Symbol &caller, SimpleNode &call,
                                             const std::string &remark) {
  Redirect(call, copy());
  if (WhyNotInlinable(context_.module, caller, call)) {
    Redirect(call, original_);
    return {};
  }
  context_.log.SetFunction(caller.name);
  context_.Remark(call, remark);
  context_.log.SetFunction(rvsdg::ChangeLog::WholeModule);
  return InlineCall(context_.module, caller, call);
}

} // namespace jlm::transforms::specialize
