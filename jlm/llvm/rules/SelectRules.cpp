// Selects, and the predicates of gammas and thetas.

#include "jlm/llvm/rules/Pattern.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using namespace pattern;

Output *FoldSelect(const SelectOperation & /*operation*/, SimpleNode &node) {
  Output &ifTrue = SelectOperation::IfTrue(node);
  Output &ifFalse = SelectOperation::IfFalse(node);
  if (const APInt *condition = IntegerValueOf(SelectOperation::Condition(node)))
    return condition->isOne() ? &ifTrue : &ifFalse;
  if (IsSameValue(ifTrue, ifFalse) || IsPoison(TraceOrigin(ifFalse)))
    return &ifTrue;
  return IsPoison(TraceOrigin(ifTrue)) ? &ifFalse : nullptr;
}

/// A branch on `not x` is one on `x` with the cases exchanged.
template <class BranchNode>
bool BranchOnOperandOfNot(BranchNode &node) {
  const Node *producer = node.predicate().origin().node();
  const auto *binary = As<BinaryOperation>(producer);
  if (!binary || binary->kind() != BinaryKind::Xor || &node.predicate().type() != &BoolType())
    return false;
  const APInt *mask = IntegerValueOf(BinaryOperation::Right(*producer));
  if (!mask || !mask->isOne())
    return false;
  const rvsdg::Selector &selector = node.selector();
  std::vector<rvsdg::Selector::Case> cases = selector.cases();
  for (auto &[value, arm] : cases)
    value ^= 1U;
  node.SetPredicate(BinaryOperation::Left(*producer),
                    {selector.NumArms(), std::move(cases), selector.default_arm()});
  return true;
}

} // namespace

void AddSelectRules(RuleSet &rules) {
  rules.Add<SelectOperation>("select-known", "a select that has no real choice", FoldSelect);
  Identity(rules, "select-one-zero", Select(x, 1, 0), ZExt(x));
  Identity(rules, "select-zero-one", Select(x, 0, 1), ZExt(Not(x)));
  rules.AddInPlace<rvsdg::GammaOperation>("gamma-on-not", "a gamma on a negation swaps its cases",
                                          BranchOnOperandOfNot<rvsdg::GammaNode>);
  rules.AddInPlace<rvsdg::ThetaOperation>("theta-on-not", "a theta on a negation swaps its cases",
                                          BranchOnOperandOfNot<rvsdg::ThetaNode>);
}

} // namespace jlm::llvm
