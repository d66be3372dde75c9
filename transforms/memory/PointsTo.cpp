#include "transforms/memory/PointsTo.hpp"

#include "jlm/llvm/analysis/points-to/PointsTo.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "transforms/memory/Globals.hpp"
#include "transforms/support/Redirect.hpp"

namespace jlm::transforms {
namespace {

bool MayChange(const Node &node) {
  return !FunctionAround(node.region())->traits.mustNotBeOptimized;
}

void MakeDirect(PassContext &context, const std::vector<std::pair<Node *, Symbol *>> &calls) {
  for (const auto &[node, callee] : calls) {
    const CallSite &site = As<CallOperation>(node)->site();
    if (MayChange(*node) && site.type == callee->valueType &&
        site.callingConvention == callee->callingConvention &&
        CallOperation::Callee(*node).type() == *PointerTypeIn(callee->addressSpace) &&
        context.changes.TryChange())
      Redirect(*node, *callee);
  }
  if (!calls.empty())
    context.module.Link();
}

void Analyze(PassContext &context, points_to::Bodies bodies, bool dropsStores) {
  if (!context.changes.TryChange())
    return;
  PointsTo analysis(context.module,
                    context.ValueOf(UnifyTargets) ? PointsToMethod::Steensgaard
                                                  : PointsToMethod::Andersen,
                    bodies);
  analysis.Mark();
  const auto calls = analysis.ResolvedCalls();
  for (Node *store : dropsStores ? analysis.UnreadStores() : std::vector<Node *>()) {
    if (MayChange(*store) && !KeepsObjectReachable(store) && context.changes.TryChange())
      BypassAndRemove(*store);
  }
  MakeDirect(context, calls);
}

} // namespace

void ResolveCalls(PassContext &context) {
  // Before inlining, most of a C++ file is inline functions, whose parameters are all unknown.
  using enum points_to::Bodies;
  if (context.log["points-to"].IsEnabled())
    Analyze(context, context.module.markedBy ? All : OnlyFollowed, /*dropsStores=*/false);
}

void AnalyzePointsTo(PassContext &context) {
  Analyze(context, points_to::Bodies::All, context.ValueOf(DropUnreadStores));
}

} // namespace jlm::transforms
