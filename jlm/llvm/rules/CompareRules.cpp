// Comparisons. In the normal form a constant stands on the right, and the relation to it is strict.

#include "jlm/llvm/analysis/values/KnownValues.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/rules/Pattern.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using namespace pattern;

Output *MoveConstantRight(const CompareOperation &operation, SimpleNode &node) {
  Output &left = CompareOperation::Left(node);
  Output &right = CompareOperation::Right(node);
  if (!ConstantOperationOf(TraceOrigin(left)) || ConstantOperationOf(TraceOrigin(right)))
    return nullptr;
  return &CompareOperation::Create(Swapped(operation.relation()), right, left,
                                   node.annotations.flags);
}

Output *Truth(const Node &node, bool holds) {
  return &IntegerConstantOperation::Create(node.region(), BoolType(), holds);
}

Output *CompareWithItself(const CompareOperation &operation, SimpleNode &node) {
  if (operation.IsFloatingPoint() || &node.output(0).type() != &BoolType() ||
      !IsSameValue(CompareOperation::Left(node), CompareOperation::Right(node)))
    return nullptr;
  return Truth(node, Holds(operation.relation(), APInt(1, 0), APInt(1, 0)));
}

Output *DecideComparison(const CompareOperation & /*operation*/, SimpleNode &node) {
  const auto known = &node.output(0).type() == &BoolType() ? KnownResult(node) : std::nullopt;
  return known ? Truth(node, *known) : nullptr;
}

/// `not (x < y)  =>  x >= y`
Output *InvertComparison(const BinaryOperation & /*operation*/, SimpleNode &node) {
  Output &operand = BinaryOperation::Left(node);
  const auto *compare = As<CompareOperation>(operand.node());
  const APInt *mask = IntegerValueOf(BinaryOperation::Right(node));
  if (!compare || !operand.OnlyUser() || !mask || !mask->isOne())
    return nullptr;
  return &CompareOperation::Create(Inverse(compare->relation()),
                                   CompareOperation::Left(*operand.node()),
                                   CompareOperation::Right(*operand.node()), FlagsOf(operand));
}

/// Either extension keeps the unsigned order, and a sign extension keeps the signed one too.
Output *CompareBeforeExtending(const CompareOperation &operation, SimpleNode &node) {
  const Node *left = TraceOrigin(CompareOperation::Left(node)).node();
  const Node *right = TraceOrigin(CompareOperation::Right(node)).node();
  const auto *cast = As<CastOperation>(left);
  if (!cast || !right || &right->operation() != cast ||
      (cast->kind() != CastKind::ZExt && cast->kind() != CastKind::SExt))
    return nullptr;
  Output &first = RouteTo(node.region(), left->operand(0));
  return &CompareOperation::Create(
      cast->kind() == CastKind::ZExt ? WithSign(operation.relation(), false) : operation.relation(),
      first, RouteTo(node.region(), right->operand(0)));
}

/// `select b c x < d  =>  select b (c < d) (x < d)`, of which one side folds.
Output *CompareChoice(const CompareOperation &operation, SimpleNode &node) {
  Output &choice = TraceOrigin(CompareOperation::Left(node));
  Output &bound = CompareOperation::Right(node);
  Node *select = choice.node();
  if (!Is<SelectOperation>(select) || !IsChoiceOfConstants(bound, 0))
    return nullptr;
  const Input *user = choice.OnlyUser();
  const bool hasKnownSide = IsChoiceOfConstants(SelectOperation::IfTrue(*select), 0) ||
                            IsChoiceOfConstants(SelectOperation::IfFalse(*select), 0);
  if (!IsChoiceOfConstants(choice, 2) && !(hasKnownSide && user && user->node() == &node))
    return nullptr;
  const auto compared = [&](Output &value) -> Output & {
    return CompareOperation::Create(operation.relation(), RouteTo(node.region(), value), bound);
  };
  Output &ifTrue = compared(SelectOperation::IfTrue(*select));
  Output &ifFalse = compared(SelectOperation::IfFalse(*select));
  return &SelectOperation::Create(RouteTo(node.region(), SelectOperation::Condition(*select)),
                                  ifTrue, ifFalse);
}

/// `x == y ? k : x < y` is one comparison. This is what remains of `(x <=> y) < 0`.
Output *MergeEquality(const SelectOperation & /*operation*/, SimpleNode &node) {
  const APInt *ifEqual = IntegerValueOf(SelectOperation::IfTrue(node));
  if (!ifEqual || ifEqual->getBitWidth() != 1)
    return nullptr;
  const auto holding = [](Output &truth) {
    return ComparisonFor(truth, rvsdg::Selector::IfElse(), 0);
  };
  const auto equality = holding(SelectOperation::Condition(node));
  const auto order = holding(SelectOperation::IfFalse(node));
  if (!equality || !order || equality->relation != Relation::Eq ||
      !IsIntegerOrder(order->relation) || equality->left != order->left ||
      !IsSameValue(*equality->right, *order->right))
    return nullptr;
  // Each strict order is followed by the one that also holds for equal values.
  const auto relation = static_cast<Relation>((static_cast<unsigned>(order->relation) & ~1U) |
                                              ifEqual->getZExtValue());
  Output &left = RouteTo(node.region(), *order->left);
  return &CompareOperation::Create(relation, left, RouteTo(node.region(), *order->right));
}

/// `c < x && x < d` is one unsigned comparison, and so is its opposite.
void AddRangeRules(RuleSet &rules, const std::string &sign, Relation less, Condition isOrdered) {
  const Pattern above = Compare(Swapped(less), x, c);
  const Pattern below = Compare(less, x, d);
  const Pattern inside = Ult(Add(x, Not(c)), Add(d, Not(c)));
  Identity(rules, sign + "-range", Select(above, below, 0), inside, isOrdered);
  Identity(rules, sign + "-range-reversed", Select(below, above, 0), inside, isOrdered);
  Identity(rules, sign + "-range-and", And(above, below), inside, isOrdered);
  Identity(rules, sign + "-out-of-range",
           Select(Compare(less, x, c), 1, Compare(Swapped(less), x, d)), Ugt(Sub(x, c), Sub(d, c)),
           isOrdered);
}

bool IsBool(const Match &m) {
  return m.Width(x) == 1;
}
APInt Narrowed(const Match &m) {
  return m[c].trunc(m.Width(x));
}
bool FitsUnsigned(const Match &m) {
  return m[c].isIntN(m.Width(x));
}
bool FitsSigned(const Match &m) {
  return m[c].isSignedIntN(m.Width(x));
}

void AddEqualityRules(RuleSet &rules, const std::string &name, Relation relation) {
  const auto test = [&](const Pattern &a, const Pattern &b) { return Compare(relation, a, b); };
  const int ifDifferent = relation == Relation::Ne ? 1 : 0;
  Identity(rules, name + "-of-sub", test(Sub(x, y).Once(), 0), test(x, y));
  Identity(rules, name + "-of-xor", test(Xor(x, y).Once(), 0), test(x, y));
  Identity(rules, name + "-of-add", test(Add(x, c).Once(), d), test(x, Sub(d, c)));
  Identity(rules, name + "-of-zext", test(ZExt(x), c), test(x, Value(Narrowed)), FitsUnsigned);
  Identity(rules, name + "-of-sext", test(SExt(x), c), test(x, Value(Narrowed)), FitsSigned);
  Identity(rules, name + "-bool", test(x, 1 - ifDifferent), x, IsBool);
  Identity(rules, name + "-bool-inverted", test(x, ifDifferent), Not(x), IsBool);
}

} // namespace

void AddCompareRules(RuleSet &rules) {
  rules.Add<CompareOperation>("compare-constant-right", "a comparison has its constant last",
                              MoveConstantRight);
  rules.Add<CompareOperation>("compare-self", "a value is equal to itself", CompareWithItself);
  rules.Add<CompareOperation>("compare-known", "bounds or an enclosing gamma decide a comparison",
                              DecideComparison);
  rules.Add<CompareOperation>("compare-extensions", "values are compared before they are extended",
                              CompareBeforeExtending);
  rules.Add<CompareOperation>("compare-choice",
                              "a comparison of a select with a constant moves into the select",
                              CompareChoice);
  rules.Add<SelectOperation>("compare-three-way", "a test for equality and one for order are one",
                             MergeEquality);
  rules.Add<BinaryOperation>("not-of-compare", "a negated comparison is the inverse comparison",
                             InvertComparison, static_cast<uint32_t>(BinaryKind::Xor));

  Identity(rules, "ule-constant", Compare(Relation::Ule, x, c), Ult(x, Add(c, 1)),
           [](const Match &m) { return !m[c].isMaxValue(); });
  Identity(rules, "uge-constant", Compare(Relation::Uge, x, c), Ugt(x, Add(c, -1)),
           [](const Match &m) { return !m[c].isZero(); });
  Identity(rules, "sle-constant", Compare(Relation::Sle, x, c), Slt(x, Add(c, 1)),
           [](const Match &m) { return !m[c].isMaxSignedValue(); });
  Identity(rules, "sge-constant", Compare(Relation::Sge, x, c), Sgt(x, Add(c, -1)),
           [](const Match &m) { return !m[c].isMinSignedValue(); });
  Identity(rules, "slt-of-sext", Slt(SExt(x), c), Slt(x, Value(Narrowed)), FitsSigned);
  Identity(rules, "sgt-of-sext", Sgt(SExt(x), c), Sgt(x, Value(Narrowed)), FitsSigned);
  Identity(rules, "ult-one", Ult(x, 1), Eq(x, 0));
  Identity(rules, "ugt-zero", Ugt(x, 0), Ne(x, 0));
  AddRangeRules(rules, "signed", Relation::Slt, [](const Match &m) { return m[c].slt(m[d]); });
  AddRangeRules(rules, "unsigned", Relation::Ult, [](const Match &m) { return m[c].ult(m[d]); });
  AddEqualityRules(rules, "eq", Relation::Eq);
  AddEqualityRules(rules, "ne", Relation::Ne);
}

} // namespace jlm::llvm
