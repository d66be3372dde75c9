#include "transforms/loops/SplitRanges.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Copy.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/nests/Dependences.hpp"
#include "transforms/nests/NestCopy.hpp"
#include "transforms/nests/Prologue.hpp"
#include "transforms/support/Duplicator.hpp"
#include "transforms/support/Growth.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

/// Two parts of a shorter loop would have too few vectors.
constexpr int64_t MinTripCount = 32;
constexpr size_t MaxSize = 100;

struct Split {
  /// Of one element, in all iterations.
  Node *load;
  /// The first iteration in which it gets what the loop has stored there.
  Polynomial start;
  Assumptions assumptions;
};

/// Whether it is worth describing the loop.
bool LoadsElementOfStoredArray(ThetaNode &theta) {
  ::llvm::SmallVector<Output *> stored;
  ::llvm::SmallVector<Output *> loaded;
  ForEachNode(theta.body(), [&](Node &node) {
    if (!IsPlainLoadOrStore(&node))
      return;
    const bool isFixed = !Encloses(theta.body(), TraceThroughBarriers(node.operand(0)).region());
    if (isFixed == Is<LoadNonVolatileOperation>(&node))
      (isFixed ? loaded : stored).push_back(&Address(node.operand(0)).object());
  });
  return std::ranges::any_of(stored, [&](Output *array) {
    return std::ranges::any_of(loaded, [&](Output *other) { return IsSameValue(*array, *other); });
  });
}

std::optional<Split> SplitFor(const Nest &nest, const NestAccess &load) {
  Split split{load.node, Polynomial::Invalid(), nest.assumptions()};
  for (const NestAccess &store : nest.accesses()) {
    if (!store.isStore || !nest.MayAlias(store, load))
      continue;
    if (!store.IsAffine())
      return std::nullopt;
    if (store.base != load.base) {
      RequireApart(nest, store, load, split.assumptions);
      continue;
    }
    const Polynomial stride = store.StrideIn(0).value();
    const Polynomial distance = load.offset - nest.AtStart(store.offset);
    const Polynomial meeting = distance.Quotient(stride);
    const auto bytes = static_cast<uint64_t>(std::abs(stride.AsConstant().value_or(0)));
    // After the store, the load could not be made before either part.
    if (split.start.IsValid() || &store < &load || bytes < std::max(store.size, load.size) ||
        meeting * stride != distance)
      return std::nullopt;
    split.start = meeting + 1;
    nest.RequireSmall(store.offset, split.assumptions);
    nest.RequireSmall(load.offset, split.assumptions);
  }
  const NestLoop &loop = nest.loops()[0];
  split.assumptions.Add(loop.assumptions);
  split.assumptions.RequireFirst(loop.repeats.value() + 1 - MinTripCount);
  nest.RequireSmall(loop.repeats.value(), split.assumptions);
  return split.start.IsValid() && !split.assumptions.IsRefuted() ? std::optional(split)
                                                                 : std::nullopt;
}

std::optional<Split> FindSplit(const Nest &nest) {
  const Preheader preheader(*nest.roots()[0]);
  if (!nest.loops()[0].repeats || !preheader.OnlyMemoryState())
    return std::nullopt;
  for (const NestAccess &load : nest.accesses()) {
    if (load.isStore || load.isConditional || load.StrideIn(0) != 0 ||
        !preheader.KnowsAtStart(load.node->operand(0)))
      continue;
    if (auto split = SplitFor(nest, load))
      return split;
  }
  return std::nullopt;
}

/// Copies a loop with inputs of its own, since two of them may have the same origin.
ThetaNode &CopyInto(ThetaNode &parts, ThetaNode &loop, rvsdg::Copier &copier) {
  std::vector<rvsdg::LoopValue> values;
  for (Output *operand : loop.Operands()) {
    values.push_back(parts.AddLoopValue(RouteTo(parts.region(), *operand)));
    copier.Substitute(*operand, values.back().pre);
  }
  copier.CopyNode(loop, parts.body());
  ThetaNode &copy = *As<ThetaNode>(copier[loop.output(0)].node());
  for (const auto &[index, value] : ::llvm::enumerate(values)) {
    copy.input(index).SetOrigin(value.pre);
    value.post.SetOrigin(loop.loop_value(index).IsInvariant() ? value.pre : copy.output(index));
  }
  return copy;
}

void EndAt(ThetaNode &loop, Output &counter, Output &end) {
  loop.SetPredicate(CompareOperation::Create(Relation::Ne, counter, RouteTo(loop.body(), end)),
                    rvsdg::Selector::IfElse());
}

/// Puts a copy of the loop into one that runs it up to `start`, if that lies within it, and then to
/// its end. Gives its results.
Outputs RunInParts(Region &region, ThetaNode &loop, const Node &load, Output &start,
                   Output &tripCount) {
  Output &zero = IntegerConstantOperation::Create(region, start.type(), 0);
  const std::array bounds{&RouteTo(region, start), &RouteTo(region, tripCount)};
  ThetaNode &parts = ThetaNode::Create(region);
  rvsdg::Copier copier;
  ThetaNode &part = CopyInto(parts, loop, copier);

  const rvsdg::InsertBefore beforePart(part);
  const rvsdg::LoopValue done = parts.AddLoopValue(zero);
  Output &split = parts.AddLoopValue(*bounds[0]).pre;
  Output &all = parts.AddLoopValue(*bounds[1]).pre;
  Output &isFirst = CompareOperation::Create(Relation::Slt, done.pre, split);
  Output &end =
      SelectOperation::Create(isFirst, CreateIntrinsic(Builtin::SMin, {&split, &all}), all);
  done.post.SetOrigin(end);
  EndAt(parts, end, all);

  const rvsdg::LoopValue counter = part.AddLoopValue(done.pre);
  Output &one = IntegerConstantOperation::Create(part.body(), start.type(), 1);
  Output &next = BinaryOperation::Create(BinaryKind::Add, counter.pre, one,
                                         flag::NoSignedWrap | flag::NoUnsignedWrap);
  counter.post.SetOrigin(next);
  DropMetadata<BranchWeights>(part.annotations, ModuleOf(part.region()));
  EndAt(part, next, end);
  Node &inner = *copier[load.output(0)].node();
  inner.output(0).ReplaceWith(RouteTo(inner.region(), Preheader(part).AddFirstLoad(inner)));
  BypassAndRemove(inner);

  parts.annotations = {.location = loop.annotations.location,
                       .flags = history::Inverted | history::Scheduled};
  Outputs results = parts.Results();
  results.resize(loop.noutputs());
  return results;
}

void Apply(const Nest &nest, const Split &split) {
  ThetaNode &loop = *nest.roots()[0];
  Outputs replacements;
  {
    Prologue prologue(nest);
    Output &start = prologue.Evaluate(split.start);
    Output &tripCount = prologue.Evaluate(nest.loops()[0].repeats.value() + 1);
    auto &gamma =
        rvsdg::GammaNode::Create(prologue.Check(split.assumptions), rvsdg::Selector::IfElse());
    ExpectFirstArm(gamma);
    replacements =
        WithFallback(nest, gamma, RunInParts(gamma.arm(0), loop, *split.load, start, tripCount),
                     history::Vectorized);
  }
  ReplaceNode(loop, replacements);
}

} // namespace

void SplitRanges(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    if (!theta || (node.annotations.flags & (history::Vectorized | history::Independent)) ||
        CodeSize(theta->body(), MaxSize) > MaxSize || LoopDepthIn(theta->body()) > 0 ||
        !LoadsElementOfStoredArray(*theta) || WhyNotWorthGrowth(context, *theta) ||
        !MayBeDuplicated(theta->body()))
      return;
    std::string_view whyNot;
    const auto nest = Nest::Of(*theta, whyNot);
    const auto split = nest ? FindSplit(*nest) : std::nullopt;
    if (!split || !context.changes.TryChange())
      return;
    context.Remark(*theta, "split a loop where it stores to an element that it loads each time");
    Apply(*nest, *split);
  });
}

} // namespace jlm::transforms
