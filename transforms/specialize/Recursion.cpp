#include "transforms/specialize/Recursion.hpp"

#include "jlm/llvm/analysis/calls/CallGraph.hpp"
#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/Frequencies.hpp"
#include "jlm/llvm/analysis/memory/StackFrame.hpp"
#include "transforms/inlining/Inline.hpp"
#include "transforms/specialize/Clone.hpp"

namespace jlm::transforms {
namespace {

/// Each level halves what is left to gain.
constexpr size_t MaxLevels = 3;
/// A function that calls itself less often than this for each entry seldom goes deep.
constexpr double MinFrequency = 0.25;

bool MayRepay(const Symbol &function, size_t limit) {
  const FunctionTraits &traits = function.traits;
  return !traits.favoursSize && !traits.isCold && traits.inlineHint != InlineHint::Never &&
         !function.isInterposable && !specialize::WhyNotClonable(function) &&
         CodeSize(function.definition->body(), limit) * 2 <= limit &&
         FrameSize(function).peak() == 0 && !HasDynamicAlloca(function.definition->body());
}

bool IsCallToInline(const Node &call, const Symbol &function) {
  return CallOperation::DirectCallee(call) == &function &&
         HintFor(call, function) != InlineHint::Never;
}

void Expand(PassContext &context, Symbol &function, std::vector<SimpleNode *> calls) {
  const size_t limit = context.ValueOf(RecursionMaxSize);
  const size_t size = CodeSize(function.definition->body());
  specialize::Template original(context, function);
  for (size_t level = 0, total = size; level < MaxLevels; ++level) {
    total += calls.size() * size;
    if (total > limit)
      return;
    for (SimpleNode *call : std::exchange(calls, {})) {
      if (!context.changes.TryChange())
        return;

      for (SimpleNode *inner :
           original.InlineAt(function, *call, "inlined " + function.name + " into itself")) {
        if (IsCallToInline(*inner, function))
          calls.push_back(inner);
      }
    }
  }
}

} // namespace

void InlineRecursions(PassContext &context) {
  const CallGraph graph(context.module);
  for (Symbol *function : graph.functions()) {
    std::vector<SimpleNode *> calls;
    for (const CallGraph::Call &call : graph.CallsIn(*function)) {
      if (IsCallToInline(*call.node, *function))
        calls.push_back(call.node);
    }
    if (calls.empty() || !MayRepay(*function, context.ValueOf(RecursionMaxSize)))
      continue;
    const Frequencies frequencies(*function->lambda());
    std::erase_if(calls,
                  [&](const Node *call) { return frequencies.Of(call->region()) < MinFrequency; });
    if (!calls.empty())
      Expand(context, *function, std::move(calls));
  }
  context.module.Link();
}

} // namespace jlm::transforms
