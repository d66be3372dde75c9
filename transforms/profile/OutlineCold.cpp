#include "transforms/profile/OutlineCold.hpp"

#include "jlm/llvm/analysis/calls/CallGraph.hpp"
#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/profile/Outline.hpp"
#include "transforms/support/EachFunction.hpp"

namespace jlm::transforms {
namespace {

/// By so much an arm must be larger than the call that takes its place.
constexpr size_t MinSaving = 20;
/// No more than this is inlined at a hot call.
constexpr size_t MaxSizeOfRest = 600;

void FindColdArms(const Region &region, const Hotness &hotness, std::vector<Region *> &arms) {
  for (Node &node : region.nodes()) {
    const auto *structural = As<rvsdg::StructuralNode>(&node);
    for (Region &inner : structural ? structural->subregions() : std::span<Region>()) {
      const size_t least = MinSaving + inner.arguments().size();
      if (CodeSize(inner, least) < least)
        continue;
      if (Is<rvsdg::GammaNode>(&node) && hotness.IsColdThroughout(inner) && MayBeOutlined(inner))
        arms.push_back(&inner);
      else
        FindColdArms(inner, hotness, arms);
    }
  }
}

bool MayBeInlinedOften(const Symbol &function, const CallGraph &calls) {
  const FunctionTraits &traits = function.traits;
  // The only call to a local function takes in all of it.
  return function.numDirectEntries >= ModuleOf(function.definition->body()).countThresholds.hot &&
         (calls.CallsTo(function).size() > 1 || calls.MayHaveUnknownCallers(function)) &&
         traits.inlineHint != InlineHint::Never && !traits.needsOwnFrame &&
         !traits.mustNotBeCopied && !traits.favoursSize && !function.isInterposable;
}

void OutlineFrom(PassContext &context) {
  const Symbol &function = *context.function;
  std::vector<Region *> arms;
  FindColdArms(context.body(), *context.hotness, arms);
  size_t rest = CodeSize(context.body());
  for (const Region *arm : arms)
    rest -= CodeSize(*arm);
  for (Region *arm : arms) {
    if (rest > MaxSizeOfRest || !context.changes.TryChange())
      return;
    context.Remark(*arm->owner(), "moved a cold arm into a function of its own");
    Symbol &part = Outline(context.module, function, *arm, ".cold");
    part.entryCount = part.numDirectEntries =
        static_cast<uint64_t>(context.hotness->CountOf(*arm).value());
    part.traits.isHot = false;
    part.traits.isCold = part.traits.favoursSize = true;
  }
}

} // namespace

void OutlineColdArms(PassContext &context) {
  if (std::ranges::none_of(context.module.functions(),
                           [](auto *f) { return f->numDirectEntries > 0; }))
    return;
  const CallGraph calls(context.module);
  ForEachOptimizedFunction(context, [&](PassContext &inner) {
    if (MayBeInlinedOften(*inner.function, calls))
      OutlineFrom(inner);
  });
  context.module.Link();
}

} // namespace jlm::transforms
