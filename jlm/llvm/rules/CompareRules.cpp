// Comparisons. In the normal form a constant stands on the right, and the relation to it is strict.

#include "jlm/llvm/ir/KnownValues.hpp"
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
  Identity(rules, "ult-one", Ult(x, 1), Eq(x, 0));
  Identity(rules, "ugt-zero", Ugt(x, 0), Ne(x, 0));
  AddEqualityRules(rules, "eq", Relation::Eq);
  AddEqualityRules(rules, "ne", Relation::Ne);
}

} // namespace jlm::llvm
