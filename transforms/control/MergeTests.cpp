#include "transforms/control/MergeTests.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Copy.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

#include <set>

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;

/// Fewer tests are as quick one after the other.
constexpr size_t MinCases = 3;

/// What holds in the arm, for a gamma that compares an integer with a constant and has no weights.
std::optional<Comparison> TestFor(const Region &arm) {
  const GammaNode &gamma = *As<GammaNode>(arm.owner());
  const auto test = gamma.arms().size() == 2 && !gamma.annotations.metadata
                        ? ComparisonFor(gamma.predicate().origin(), gamma.selector(), arm.index())
                        : std::nullopt;
  return test && IntegerValueOf(*test->right) && test->left->type().IsPredicate() ? test
                                                                                  : std::nullopt;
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

/// Replaces the gamma by one on the predicate, whose arms are copies of the leaves.
GammaNode &Rebuild(GammaNode &old, Output &predicate, const rvsdg::Selector &selector,
                   std::span<Region *const> leaves) {
  GammaNode &gamma = GammaNode::Create(predicate, selector);
  gamma.annotations = old.annotations;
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
  if (!test || test->relation > Relation::Ne)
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

bool AreEmptyAndAlike(const GammaNode &gamma, const Region &a, const Region &b) {
  const auto isConstant = [](const Node &node) { return node.ninputs() == 0; };
  return std::ranges::all_of(a.nodes(), isConstant) && std::ranges::all_of(b.nodes(), isConstant) &&
         std::ranges::all_of(gamma.outputs(), [&](Output &exit) {
           return IsSameValue(ResultThrough(a, exit), ResultThrough(b, exit));
         });
}

bool BoundFromBothSides(const Comparison &a, const Comparison &b) {
  const unsigned both = OutcomesOf(a.relation) & OutcomesOf(b.relation);
  return a.left == b.left && a.relation > Relation::Ne && b.relation > Relation::Ne &&
         (a.relation >= Relation::Sgt) == (b.relation >= Relation::Sgt) &&
         !(both & ~outcome::Equal);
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

GammaNode *TryMerge(GammaNode &gamma, Counter &changes) {
  const rvsdg::InsertBefore position(gamma);
  GammaNode *merged = MakeSwitch(gamma, changes);
  return merged ? merged : MakeRangeTest(gamma, changes);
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
