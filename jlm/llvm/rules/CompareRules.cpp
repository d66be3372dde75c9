// Comparisons. In the normal form a constant stands on the right, and the relation to it is strict.

#include "jlm/llvm/analysis/values/KnownValues.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "jlm/llvm/rules/pattern/Syntax.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using namespace pattern;

Output *DecideComparison(const CompareOperation & /*operation*/, SimpleNode &node) {
  const auto known = &node.output(0).type() == &BoolType() ? KnownResult(node) : std::nullopt;
  return known ? &IntegerConstantOperation::Create(node.region(), BoolType(), *known) : nullptr;
}

/// Whether both sides of the select fold, or one does and the select dies.
bool FoldsInChoice(const Match &m) {
  const Node &comparison = *m.root().node();
  Output &choice = TraceOrigin(CompareOperation::Left(comparison));
  const Input *user = choice.OnlyUser();
  return IsChoiceOfConstants(choice, 2) ||
         (user && user->node() == &comparison &&
          (IsChoiceOfConstants(m[u], 0) || IsChoiceOfConstants(m[v], 0)));
}

Equations ComparisonsOfChoices() {
  const auto into = [](Relation relation, const Pattern &bound) {
    return Equation{Compare(relation, Select(x, u, v), bound).InOrder(),
                    Select(x, Compare(relation, u, bound), Compare(relation, v, bound)),
                    std::nullopt, FoldsInChoice};
  };
  return ForEach(IntegerRelations, [&](Relation relation) {
    return IsEquality(relation) ? Equations{into(relation, c), into(relation, Null())}
                                : Equations{into(relation, c)};
  });
}

/// What remains of `(u <=> v) < 0`.
Equations ThreeWayTests() {
  return ForEach(std::span(IntegerRelations).subspan(2), [](Relation order) {
    // Each strict order is followed by the one that also holds for equal values.
    const auto strict = static_cast<unsigned>(order) & ~1U;
    return Equations{
        {Select(Eq(u, v), 0, Compare(order, u, v)), Compare(Relation(strict), u, v)},
        {Select(Eq(u, v), 1, Compare(order, u, v)), Compare(Relation(strict + 1), u, v)}};
  });
}

void AddEqualityRules(RuleSet &rules, const std::string &name, Relation relation) {
  const auto test = [&](const Pattern &a, const Pattern &b) { return Compare(relation, a, b); };
  const int ifDifferent = relation == Relation::Ne ? 1 : 0;
  Identity(rules, name + "-bool", test(x, 1 - ifDifferent), x);
  Identity(rules, name + "-bool-inverted", test(x, ifDifferent), Not(x));
  Identity(rules, name + "-of-sub", test(Sub(x, y).Once(), 0), test(x, y));
  Identity(rules, name + "-of-xor", test(Xor(x, y).Once(), 0), test(x, y));
  Identity(rules, name + "-of-add", test(Add(x, c).Once(), d), test(x, Sub(d, c)));
  Identity(rules, name + "-of-difference", test(Sub(c, x).Once(), d), test(x, Sub(c, d)));
  Identity(rules, name + "-of-flipped", test(Xor(x, c).Once(), d), test(x, Xor(c, d)));
  Identity(rules, name + "-of-sums", test(Add(x, z).Once(), Add(y, z).Once()), test(x, y));
  Identity(rules, name + "-of-summand", test(Add(x, y), x), test(y, 0));
  Identity(rules, name + "-of-truncs", test(Trunc(x).With(nuw), Trunc(y).With(nuw)), test(x, y));
  Identity(rules, name + "-of-exact-shifts",
           test(AShr(x, z).With(exact).Once(), AShr(y, z).With(exact)), test(x, y));
}

} // namespace

void AddCompareRules(RuleSet &rules) {
  Identities(rules, "compare-constant-right", "a comparison has its constant last",
             ForEachRelation([](Relation relation) {
               if (IsOnFloats(relation))
                 return Equations{{Compare(relation, k, f).InOrder(),
                                   Compare(Swapped(relation), f, k).Keeping(fast), !IsConstant(f)}};
               return Equations{{Compare(relation, u, v).InOrder(),
                                 Compare(Swapped(relation), v, u).Keeping(flag::SameSign),
                                 IsConstant(u) && !IsConstant(v)}};
             }));
  Identities(rules, "compare-self", "a value is equal to itself",
             ForEach(IntegerRelations, [](Relation relation) {
               return Equations{
                   {Compare(relation, u, u), OutcomesOf(relation) & outcome::Equal ? 1 : 0}};
             }));
  rules.Add<CompareOperation>("compare-known", "bounds or an enclosing gamma decide a comparison",
                              DecideComparison);
  // Either extension keeps the unsigned order, and a sign extension keeps the signed one too.
  Identities(rules, "compare-extensions", "values are compared before they are extended",
             ForEach(IntegerRelations, [](Relation relation) {
               return Equations{
                   {Compare(relation, ZExt(x), ZExt(y)), Compare(WithSign(relation, false), x, y)},
                   {Compare(relation, SExt(x), SExt(y)), Compare(relation, x, y)}};
             }));
  Identities(rules, "compare-choice",
             "a comparison of a select with a constant moves into the select",
             ComparisonsOfChoices());
  Identities(rules, "compare-three-way", "a test for equality and one for order are one",
             ThreeWayTests());
  Identities(rules, "not-of-compare", "a negated comparison is the inverse comparison",
             ForEachRelation([](Relation relation) {
               return Equations{{Not(Compare(relation, u, v).InOrder().Once()),
                                 Compare(Inverse(relation), u, v)}};
             }));

  Identity(rules, "ule-constant", Ule(x, c), Ult(x, Add(c, 1)), Ne(c, -1));
  Identity(rules, "uge-constant", Uge(x, c), Ugt(x, Add(c, -1)), Ne(c, 0));
  Identity(rules, "sle-constant", Sle(x, c), Slt(x, Add(c, 1)), Ne(c, Not(SignBit())));
  Identity(rules, "sge-constant", Sge(x, c), Sgt(x, Add(c, -1)), Ne(c, SignBit()));
  Identity(rules, "ult-one", Ult(x, 1), Eq(x, 0));
  Identity(rules, "ugt-zero", Ugt(x, 0), Ne(x, 0));
  Identity(rules, "ult-ones", Ult(x, -1), Ne(x, -1));
  Identity(rules, "ugt-all-but-ones", Ugt(x, -2), Eq(x, -1));
  Identity(rules, "ult-sign-bit", Ult(x, SignBit()), Sgt(x, -1));
  Identity(rules, "ugt-signed-max", Ugt(x, c), Slt(x, 0), Eq(c, Not(SignBit())));
  Identities(rules, "sum-wraps", "a sum is less than its operand above a bound",
             {{Ult(Add(x, c), x), Ugt(x, Not(c))}, {Ugt(Add(x, c), x), Ult(x, Neg(c)), Ne(c, 0)}});
  for (const auto &[name, relation] : {std::pair("eq", Relation::Eq), {"ne", Relation::Ne}})
    AddEqualityRules(rules, name, relation);
}

} // namespace jlm::llvm
