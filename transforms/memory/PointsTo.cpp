#include "transforms/memory/PointsTo.hpp"

#include "jlm/llvm/analysis/points-to/PointsTo.hpp"
#include "jlm/llvm/ir/Initializer.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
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
}

using FieldAccess = PointsTo::FieldAccess;

/// Makes it beside the access. Null if it cannot be told.
Output *InitialValueAt(const FieldAccess &access) {
  const rvsdg::InsertBefore position(*access.node);
  return ReadInitializer(*access.variable, access.offset, AccessedType(*access.node),
                         access.node->region());
}

bool StoresInitialValue(const FieldAccess &store) {
  Output &stored = StoreOperation::StoredValueInput(*store.node).origin();
  const APInt *number = IntegerValueOf(stored);
  if (!number || number->getBitWidth() % 8 != 0 || store.offset < 0 ||
      LayoutOf(stored.region()).IsBigEndian())
    return false;
  return ::llvm::all_of(::llvm::seq(number->getBitWidth() / 8), [&](unsigned i) {
    return InitialByteOf(*store.variable, store.offset + i) ==
           number->extractBitsAsZExtValue(8, 8 * i);
  });
}

/// Says whether it has folded one.
bool FoldLoads(PassContext &context, std::span<const FieldAccess> loads) {
  bool hasFolded = false;
  for (const FieldAccess &load : loads) {
    Output *value =
        MayChange(*load.node) && !load.variable->isConstant ? InitialValueAt(load) : nullptr;
    if (!value || !context.changes.TryChange())
      continue;
    load.node->output(0).ReplaceWith(*value);
    BypassAndRemove(*load.node);
    hasFolded = true;
  }
  return hasFolded;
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
  const auto unchanged =
      dropsStores ? analysis.UnchangedLoads(StoresInitialValue) : std::vector<FieldAccess>();
  for (Node *store : dropsStores ? analysis.UnreadStores() : std::vector<Node *>()) {
    if (MayChange(*store) && !KeepsObjectReachable(store) && context.changes.TryChange())
      BypassAndRemove(*store);
  }
  const bool hasFolded = FoldLoads(context, unchanged);
  MakeDirect(context, calls);
  // An initial value may be the address of another symbol.
  if (hasFolded || !calls.empty())
    context.module.Link();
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
