#include "transforms/specialize/Recursion.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/Frequencies.hpp"
#include "jlm/llvm/analysis/memory/StackFrame.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/inlining/Inline.hpp"
#include "transforms/specialize/Clone.hpp"

#include <cmath>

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
  return Is<CallOperation>(&call) && CallOperation::DirectCallee(call) == &function &&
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

/// Each entry now does the work of several.
void KeepTotalWork(Symbol &function, double workBefore) {
  const double work = ExpectedWork(function.definition->body(), Frequencies(*function.lambda()));
  function.entryCount = static_cast<uint64_t>(std::ceil(
      static_cast<double>(function.entryCount.value()) * std::min(workBefore / work, 1.0)));
}

} // namespace

void InlineRecursions(PassContext &context) {
  const size_t numSymbols = context.module.symbols().size();
  for (Symbol *function : context.module.functions()) {
    if (!::llvm::is_contained(context.module.ReferencesOf(*function), function) ||
        !MayRepay(*function, context.ValueOf(RecursionMaxSize)))
      continue;
    const Frequencies frequencies(*function->lambda());
    std::vector<SimpleNode *> calls;
    ForEachNode(function->definition->body(), [&](Node &node) {
      if (IsCallToInline(node, *function) && frequencies.Of(node.region()) >= MinFrequency)
        calls.push_back(As<SimpleNode>(&node));
    });
    const double workBefore =
        function->entryCount ? ExpectedWork(function->definition->body(), frequencies) : 0;
    Expand(context, *function, std::move(calls));
    if (workBefore > 0)
      KeepTotalWork(*function, workBefore);
  }
  if (context.module.symbols().size() > numSymbols)
    context.module.Link();
}

} // namespace jlm::transforms
