#include "transforms/control/MergeTests.hpp"

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/ir/Frozen.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Copy.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"

#include <set>

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;

/// Fewer tests are as quick one after the other.
constexpr size_t MinCases = 3;

/// The weights of a profile are merged too. What the source says of one branch keeps it as it is.
bool HasOwnHints(const GammaNode &gamma) {
  const auto *weights = MetadataOf<BranchWeights>(gamma.annotations);
  return gamma.annotations.metadata &&
         (!weights || weights->isExpected || gamma.annotations.metadata->size() > 1);
}

/// What holds in the arm, for a gamma that compares integers.
std::optional<Comparison> AnyTestFor(const Region &arm) {
  const GammaNode &gamma = *As<GammaNode>(arm.owner());
  const auto test = gamma.arms().size() == 2 && !HasOwnHints(gamma)
                        ? ComparisonFor(gamma.predicate().origin(), gamma.selector(), arm.index())
                        : std::nullopt;
  return test && test->left->type().IsPredicate() ? test : std::nullopt;
}

/// The same if the second is a constant.
std::optional<Comparison> TestFor(const Region &arm) {
  const auto test = AnyTestFor(arm);
  return test && IntegerValueOf(*test->right) ? test : std::nullopt;
}

Region &OtherArm(const Region &arm) {
  return arm.owner()->subregions()[1 - arm.index()];
}

/// The gamma in the arm, if there is nothing else but its comparison and constants.
GammaNode *OnlyGammaIn(const Region &arm) {
  GammaNode *gamma = nullptr;
  for (Node &node : arm.nodes()) {
    const Input *user = Is<CompareOperation>(&node) ? node.output(0).OnlyUser() : nullptr;
    if (node.ninputs() == 0 || (user && user->index() == 0 && Is<GammaNode>(user->node())))
      continue;
    if (!Is<GammaNode>(&node) || std::exchange(gamma, As<GammaNode>(&node)))
      return nullptr;
  }
  return gamma;
}

/// Where the gamma's output comes from when control goes to `leaf`, an arm in or below the gamma.
Output &ResultThrough(const Region &leaf, Output &exit) {
  Output *value = &exit;
  while (const GammaNode *gamma = As<GammaNode>(value->node())) {
    const auto arm =
        std::ranges::find_if(gamma->arms(), [&](const Region &a) { return Encloses(a, leaf); });
    if (arm == gamma->arms().end())
      break;
    value = &arm->result(value->index()).origin();
  }
  return TraceOrigin(*value);
}

/// The last leaf stands for all ways to none of the others.
Odds OddsOfLeaves(const GammaNode &root, std::span<Region *const> leaves) {
  if (StatedOdds(root).empty())
    return {};
  Odds odds;
  double rest = 1;
  for (const Region *arm : leaves.first(leaves.size() - 1)) {
    double share = 1;
    for (; arm != &root.region(); arm = &arm->owner()->region()) {
      const Odds shares = StatedShares(*arm->owner());
      share *= shares.empty() ? 0.5 : shares[arm->index()];
    }
    rest -= odds.emplace_back(share);
  }
  odds.push_back(std::max(rest, 0.0));
  return odds;
}

/// Replaces the gamma by one on the predicate, whose arms are copies of the leaves.
GammaNode &Rebuild(GammaNode &old, Output &predicate, const rvsdg::Selector &selector,
                   std::span<Region *const> leaves) {
  GammaNode &gamma = GammaNode::Create(predicate, selector);
  gamma.annotations = old.annotations;
  StateOdds(gamma, OddsOfLeaves(old, leaves));
  for (const Output &exit : old.outputs())
    gamma.AddExit(exit.type());
  for (const Input &input : old.inputs()) {
    if (input.type().HoldsBackBranches())
      RouteTo(gamma.arm(0), input.origin());
  }
  for (Region &arm : gamma.arms()) {
    Region &leaf = *leaves[arm.index()];
    rvsdg::Copier copier;
    for (Output &argument : leaf.arguments())
      copier.Substitute(argument, RouteTo(arm, TraceOrigin(argument)));
    copier.CopyContents(leaf, arm);
    for (Output &exit : old.outputs()) {
      Output &result = ResultThrough(leaf, exit);
      arm.result(exit.index())
          .SetOrigin(&result.region() == &leaf ? copier[result] : RouteTo(arm, result));
    }
  }
  ReplaceNode(old, gamma.Results());
  return gamma;
}

Region *ArmWhereUnequal(const GammaNode &gamma) {
  const auto test = TestFor(gamma.arm(0));
  if (!test || IsIntegerOrder(test->relation))
    return nullptr;
  return &gamma.arm(test->relation == Relation::Ne ? 0 : 1);
}

GammaNode *MakeSwitch(GammaNode &first, Counter &changes) {
  Output *value = nullptr;
  Region *otherwise = nullptr;
  std::vector<Region *> leaves;
  std::vector<rvsdg::Selector::Case> cases;
  std::set<uint64_t> seen;
  for (const GammaNode *gamma = &first; gamma; gamma = OnlyGammaIn(*otherwise)) {
    Region *unequal = ArmWhereUnequal(*gamma);
    if (!unequal)
      break;
    const Comparison test = TestFor(*unequal).value();
    const uint64_t constant = IntegerValueOf(*test.right)->getZExtValue();
    if ((value && test.left != value) || !seen.insert(constant).second)
      break;
    value = test.left;
    otherwise = unequal;
    cases.emplace_back(constant, leaves.size());
    leaves.push_back(&OtherArm(*unequal));
  }
  if (cases.size() < MinCases || !changes.TryChange())
    return nullptr;
  leaves.push_back(otherwise);
  return &Rebuild(first, RouteTo(first.region(), *value), {leaves.size(), cases, cases.size()},
                  leaves);
}

/// Whether the output only decides if a loop repeats, and the two values decide that alike.
bool SteerAlike(const Output &exit, Output &a, Output &b) {
  const auto *theta = As<rvsdg::ThetaNode>(exit.region().owner());
  if (!theta || exit.OnlyUser() != &theta->predicate())
    return false;
  const auto arm = ArmForConstant(a, theta->selector());
  return arm && arm == ArmForConstant(b, theta->selector());
}

bool AreEmptyAndAlike(const GammaNode &gamma, const Region &a, const Region &b) {
  const auto isConstant = [](const Node &node) { return node.ninputs() == 0; };
  return std::ranges::all_of(a.nodes(), isConstant) && std::ranges::all_of(b.nodes(), isConstant) &&
         std::ranges::all_of(gamma.outputs(), [&](Output &exit) {
           Output &first = ResultThrough(a, exit);
           Output &second = ResultThrough(b, exit);
           return IsSameValue(first, second) || SteerAlike(exit, first, second);
         });
}

bool BoundFromBothSides(const Comparison &a, const Comparison &b) {
  const unsigned both = OutcomesOf(a.relation) & OutcomesOf(b.relation);
  return a.left == b.left && IsIntegerOrder(a.relation) && IsIntegerOrder(b.relation) &&
         (IsSigned(a.relation)) == (IsSigned(b.relation)) && !(both & ~outcome::Equal);
}

/// The rules make one comparison of the two.
Output &MakeBoth(Region &region, const Comparison &a, const Comparison &b) {
  Output &value = RouteTo(region, *a.left);
  Output &first = CompareOperation::Create(a.relation, value, RouteTo(region, *a.right));
  Output &second = CompareOperation::Create(b.relation, value, RouteTo(region, *b.right));
  return SelectOperation::Create(first, second, ZeroOperation::Create(region, BoolType()));
}

GammaNode *MakeRangeTest(GammaNode &outer, Counter &changes) {
  for (const Region &middle : outer.arms()) {
    const auto first = TestFor(middle);
    const GammaNode *inner = first ? OnlyGammaIn(middle) : nullptr;
    for (Region &inside : inner ? inner->arms() : std::span<Region>()) {
      const auto second = TestFor(inside);
      if (second && BoundFromBothSides(*first, *second) &&
          AreEmptyAndAlike(outer, OtherArm(middle), OtherArm(inside)) && changes.TryChange())
        return &Rebuild(outer, MakeBoth(outer.region(), *first, *second), rvsdg::Selector::IfElse(),
                        std::array{&inside, &OtherArm(middle)});
    }
  }
  return nullptr;
}

/// What holds in the arm, with a counter of the loop on the left and an invariant on the right.
std::optional<Comparison> BoundFor(const Region &arm, const rvsdg::ThetaNode &loop) {
  const auto isInvariant = [&](Output *value) {
    return ConstantOperationOf(*value) || !Encloses(loop.body(), value->region());
  };
  auto test = AnyTestFor(arm);
  if (test && isInvariant(test->left))
    test = test->About(*test->right);
  return test && IsIntegerOrder(test->relation) && isInvariant(test->right) &&
                 !isInvariant(test->left) && !test->left->node()
             ? test
             : std::nullopt;
}

// i < n && i < m  =>  i < min(n, m)
Output &MakeNearerBound(rvsdg::ThetaNode &loop, const Comparison &a, const Comparison &b) {
  const rvsdg::InsertBefore position(loop);
  Region &region = loop.region();
  Output &first = RouteTo(region, *a.right);
  // It was not looked at where the first test failed.
  Output &second = Frozen(RouteTo(region, *b.right));
  return CreateIntrinsic(ExtremumKeeping(a.relation), {&first, &second});
}

/// A loop with one bound can be counted.
GammaNode *MakeOneBound(GammaNode &outer, Counter &changes) {
  auto *loop = As<rvsdg::ThetaNode>(outer.region().owner());
  for (const Region &middle : loop ? outer.arms() : std::span<Region>()) {
    const auto first = BoundFor(middle, *loop);
    const GammaNode *inner = first ? OnlyGammaIn(middle) : nullptr;
    for (Region &inside : inner ? inner->arms() : std::span<Region>()) {
      const auto second = BoundFor(inside, *loop);
      if (!second || first->left != second->left || first->relation != second->relation ||
          !AreEmptyAndAlike(outer, OtherArm(middle), OtherArm(inside)) || !changes.TryChange())
        continue;
      Output &bound = RouteTo(loop->body(), MakeNearerBound(*loop, *first, *second));
      GammaNode &merged =
          Rebuild(outer, CompareOperation::Create(first->relation, *first->left, bound),
                  rvsdg::Selector::IfElse(), std::array{&inside, &OtherArm(middle)});
      const rvsdg::InsertBefore position(merged);
      GammaNode *withThird = MakeOneBound(merged, changes);
      return withThird ? withThird : &merged;
    }
  }
  return nullptr;
}

GammaNode *TryMerge(GammaNode &gamma, Counter &changes) {
  const rvsdg::InsertBefore position(gamma);
  for (const auto make : {MakeSwitch, MakeRangeTest, MakeOneBound}) {
    if (GammaNode *merged = make(gamma, changes))
      return merged;
  }
  return nullptr;
}

/// From the outside, so that a chain is seen whole.
void MergeIn(const Region &region, Counter &changes) {
  for (Node &node : region.nodes()) {
    GammaNode *gamma = As<GammaNode>(&node);
    GammaNode *merged = gamma && gamma->arms().size() == 2 ? TryMerge(*gamma, changes) : nullptr;
    if (const auto *structural = As<rvsdg::StructuralNode>(merged ? merged : &node)) {
      for (const Region &inner : structural->subregions())
        MergeIn(inner, changes);
    }
  }
}

} // namespace

void MergeTests(PassContext &context) {
  MergeIn(context.body(), context.changes);
}

} // namespace jlm::transforms
