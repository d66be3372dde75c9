#include "transforms/loops/VersionOverlap.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Restrict.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/loops/LoopEffects.hpp"
#include "transforms/nests/Dependences.hpp"
#include "transforms/nests/Prologue.hpp"
#include "transforms/support/Growth.hpp"
#include "transforms/support/Speculation.hpp"

#include <llvm/ADT/SetVector.h>

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

constexpr size_t MaxSize = 100;
/// One load beside a store costs next to nothing.
constexpr size_t MinSavedLoads = 2;
constexpr size_t MaxRanges = 4;
/// A shorter run does not repay the test.
constexpr int64_t MinTripCount = 8;

/// The accesses to invariant addresses, and the other stores, where one may reach the other.
struct Conflict {
  static std::optional<Conflict> In(ThetaNode &theta) {
    const auto effects = LoopEffects::Of(theta);
    if (!effects || !std::ranges::all_of(effects->nodes, IsPlainLoadOrStore))
      return std::nullopt;
    const Preheader preheader(theta);
    const auto isFixed = [&](const Node *access) {
      return preheader.Outside(access->operand(0)) != nullptr;
    };
    Conflict conflict;
    size_t numSavedLoads = 0;
    for (Node *field : ::llvm::make_filter_range(effects->nodes, isFixed)) {
      const AliasQuery query =
          AliasQuery(*field, {Address(field->operand(0)), std::nullopt}).Within(theta.region());
      for (Node *store : effects->nodes) {
        if (Is<StoreNonVolatileOperation>(store) && !isFixed(store) &&
            query.MayBeWrittenBy(*store)) {
          conflict.stores.insert(store);
          conflict.fields.insert(field);
        }
      }
      numSavedLoads += conflict.fields.contains(field) && Is<LoadNonVolatileOperation>(field) &&
                       &field->region() == &theta.body();
    }
    return numSavedLoads >= MinSavedLoads && preheader.OnlyMemoryState() && preheader.io_state()
               ? std::optional(std::move(conflict))
               : std::nullopt;
  }

  ::llvm::SmallSetVector<Node *, 8> fields;
  ::llvm::SmallSetVector<Node *, 8> stores;
};

/// Says that the fields are apart from the stores, as if `restrict` had promised it. Unless that is
/// confirmed, it is taken back in the end.
class Hypothesis {
public:
  Hypothesis(ThetaNode &theta, const Conflict &conflict) {
    const uint32_t activation = Activations::New(theta.region());
    State(theta, {activation});
    for (Node *field : conflict.fields)
      State(*field, {.activation = activation, .basedOn = 1});
    for (Node *store : conflict.stores)
      State(*store, {.activation = activation, .apartFrom = 1});
  }
  Hypothesis(const Hypothesis &) = delete;
  Hypothesis &operator=(const Hypothesis &) = delete;
  ~Hypothesis() {
    for (const auto &[node, metadata] : before_)
      node->annotations.metadata = metadata;
  }

  void Confirm() { before_.clear(); }

private:
  void State(Node &node, Activations::Entry entry) {
    before_.emplace_back(&node, node.annotations.metadata);
    Activations::Add(node, entry);
  }

  std::vector<std::pair<Node *, const rvsdg::Metadata *>> before_;
};

/// The test computes invariants early. One that may trap must not rest on a field, whose value
/// before the loop may never have been meant for it.
bool MayTrapOnField(const Nest &nest, ThetaNode &theta) {
  const Preheader preheader(theta);
  return AnyNode(theta.body(), [&](Node &node) {
    return Is<SimpleNode>(&node) && node.noutputs() > 0 && !Is<IOBarrierOperation>(&node) &&
           !MayRunSpeculatively(node) && nest.IsInvariant(node.output(0)) &&
           std::ranges::any_of(node.inputs(), [&](const Input &operand) {
             return !operand.type().IsState() && !preheader.Outside(operand.origin());
           });
  });
}

/// By induction over the iterations: while the fields are unchanged, the stores stay within the
/// ranges that follow from them, and so leave them unchanged.
std::optional<Assumptions> AssumptionsFor(const Nest &nest, const Conflict &conflict) {
  const NestLoop &loop = nest.loops()[0];
  if (!loop.repeats)
    return std::nullopt;
  Assumptions assumptions = nest.assumptions();
  assumptions.Add(loop.assumptions);
  assumptions.RequireFirst(*loop.repeats + 1 - MinTripCount);
  for (const Node *store : conflict.stores) {
    for (const Node *field : conflict.fields) {
      const NestAccess *range = nest.AccessOf(*store);
      const NestAccess *cell = nest.AccessOf(*field);
      if (!range || !cell || !range->IsAffine() || !cell->IsAffine())
        return std::nullopt;
      RequireApart(nest, *range, *cell, assumptions);
    }
  }
  return assumptions.IsRefuted() || assumptions.gaps().size() > MaxRanges
             ? std::nullopt
             : std::optional(assumptions);
}

void TryVersion(PassContext &context, ThetaNode &theta, const Conflict &conflict) {
  Hypothesis hypothesis(theta, conflict);
  std::string_view whyNot;
  const auto nest = Nest::Of(theta, whyNot);
  const auto assumptions =
      nest && !MayTrapOnField(*nest, theta) ? AssumptionsFor(*nest, conflict) : std::nullopt;
  if (!assumptions) {
    context.RemarkMissed(theta, "did not test a loop for overlap: its stores cannot be bounded");
    return;
  }
  if (!context.changes.TryChange())
    return;
  context.Remark(theta, "tests before a loop that its stores miss what it loads again and again");
  hypothesis.Confirm();
  Output &areApart = Prologue(*nest).Check(*assumptions);
  ThetaNode &fallback = AddFallback(theta, areApart).ifFalse;
  // It is for short runs.
  fallback.annotations.flags |= history::Vectorized | history::Unrolled;
  ForEachNode(fallback.region(),
              [&](Node &node) { DropMetadata<Activations>(node.annotations, context.module); });
}

} // namespace

void VersionOnOverlap(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    if (!theta ||
        (node.annotations.flags & (history::Fallback | history::Scheduled | history::Vectorized)) ||
        CodeSize(theta->body(), MaxSize) > MaxSize || LoopDepthIn(theta->body()) > 0 ||
        WhyNotWorthGrowth(context, *theta) ||
        ProfiledTripCount(*theta).value_or(MinTripCount) < MinTripCount)
      return;
    if (const auto conflict = Conflict::In(*theta); conflict && MayBeDuplicated(theta->body()))
      TryVersion(context, *theta, *conflict);
  });
}

} // namespace jlm::transforms
