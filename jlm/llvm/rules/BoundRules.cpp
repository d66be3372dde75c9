// A comparison of an operation's result with a constant becomes one of its operand. Most ask that
// the result has no other user: a branch then tells what is known of the value that is still used.

#include "jlm/llvm/rules/Pattern.hpp"
#include "jlm/llvm/rules/Rules.hpp"

namespace jlm::llvm {
namespace {

using namespace pattern;

Equations ThroughTruncation(Relation relation) {
  const Equation withSign{Compare(relation, Trunc(x).With(nsw).Once(), c),
                          Compare(relation, x, SExt(c))};
  if (IsSigned(relation))
    return {withSign};
  return {{Compare(relation, Trunc(x).With(nuw).Once(), c), Compare(relation, x, ZExt(c))},
          {Compare(relation, Trunc(x).Once(), c), Compare(relation, x, ZExt(c)),
           FitsUnsigned(UnsignedMax(x), c)},
          withSign};
}

/// The greatest number that a shift by `c` takes to `d`, from the least.
Pattern Greatest(const Pattern &least) {
  return Or(least, Not(Shl(-1, c)));
}

Equations ThroughSignedShift(Relation relation) {
  const Pattern least = Shl(d, c).With(nsw);
  const Pattern shifted = AShr(x, c).With(IsSigned(relation) ? 0 : exact).Once();
  return {{Compare(relation, shifted, d),
           Compare(relation, x, relation == Relation::Sgt ? Greatest(least) : least),
           IsDefined(least)}};
}

Equations ThroughUnsignedShift() {
  const Pattern shifted = LShr(x, c).Once();
  const Pattern least = Shl(d, c).With(nuw);
  return {{Ult(shifted, d), Ult(x, least), IsDefined(least)},
          {Ugt(shifted, d), Ugt(x, Greatest(least)), IsDefined(least)},
          {Eq(shifted, 0), Ult(x, Shl(1, c))},
          {Ne(shifted, 0), Ugt(x, Not(Shl(-1, c)))}};
}

Equations ThroughMask(Relation test) {
  const Pattern higher = Shl(d, c);
  return {
      {Compare(test, And(ZExt(x).Once(), c).Once(), d), Compare(test, And(x, Trunc(c)), Trunc(d)),
       FitsUnsigned(d, x)},
      {Compare(test, And(SExt(x).Once(), c).Once(), 0), Compare(test, And(x, Trunc(c)), 0),
       FitsUnsigned(c, x)},
      {Compare(test, And(Trunc(x).Once(), c).Once(), d), Compare(test, And(x, ZExt(c)), ZExt(d))},
      {Compare(test, And(LShr(x, c).Once(), d).Once(), 0), Compare(test, And(x, higher), 0)},
      {Compare(test, And(AShr(x, c).Once(), d).Once(), 0), Compare(test, And(x, higher), 0),
       IsDefined(higher.With(nuw))},
      {Compare(test, And(x, SignBit()).Once(), 0), test == Relation::Eq ? Sgt(x, -1) : Slt(x, 0)}};
}

Equations ThroughThreeWays(Builtin intrinsic) {
  using enum Relation;
  const auto is = [&](Relation test, int bound, Relation relation) {
    return Equation{Compare(test, Intrinsic(intrinsic, {x, y}), bound),
                    Compare(WithSign(relation, intrinsic == Builtin::SCmp), x, y)};
  };
  return {is(Eq, -1, Slt), is(Eq, 0, Eq),   is(Eq, 1, Sgt),
          is(Ne, 0, Ne),   is(Slt, 0, Slt), is(Sgt, 0, Sgt)};
}

} // namespace

void AddBoundRules(RuleSet &rules) {
  Identities(rules, "compare-of-zext", "a value is compared before it is extended",
             ForEach(StrictRelations, [](Relation relation) {
               return Equations{{Compare(relation, ZExt(x), c),
                                 Compare(WithSign(relation, false), x, Trunc(c)),
                                 FitsUnsigned(c, x)}};
             }));
  Identities(rules, "compare-of-sext", "a value is compared before its sign is extended",
             ForEach(StrictRelations, [](Relation relation) {
               return Equations{{Compare(relation, SExt(x), c), Compare(relation, x, Trunc(c)),
                                 FitsSigned(c, x)}};
             }));
  Identities(rules, "compare-of-trunc",
             "a value is compared before a truncation that loses nothing",
             ForEach(StrictRelations, ThroughTruncation));
  Identities(rules, "compare-of-sum",
             "a constant that is added without wrapping moves to the bound",
             ForEach(std::span(StrictRelations).subspan(2), [](Relation order) {
               const Flags noWrap = IsSigned(order) ? nsw : nuw;
               const Pattern bound = Sub(d, c).With(noWrap);
               return Equations{{Compare(order, Add(x, c).With(noWrap).Once(), d),
                                 Compare(order, x, bound), IsDefined(bound)}};
             }));
  Identities(rules, "compare-of-ashr", "a value is compared before it is shifted down",
             ForEach(StrictRelations, ThroughSignedShift));
  Identities(rules, "compare-of-lshr", "a value is compared before it is shifted down",
             ThroughUnsignedShift());
  Identities(
      rules, "compare-of-scaled", "a value is zero if it is after a scaling that loses nothing",
      ForEach(Equalities, [](Relation test) {
        return Equations{{Compare(test, SDiv(x, c).With(exact).Once(), 0), Compare(test, x, 0)},
                         {Compare(test, UDiv(x, c).With(exact), 0), Compare(test, x, 0)},
                         {Compare(test, Shl(x, c).With(nuw).Once(), 0), Compare(test, x, 0)},
                         {Compare(test, Shl(x, c).With(nsw).Once(), 0), Compare(test, x, 0)}};
      }));
  Identities(rules, "compare-of-mask", "bits are tested where they are",
             ForEach(Equalities, ThroughMask));
  Identities(rules, "compare-of-order", "a test of what <=> gives is a comparison",
             ForEach(std::array{Builtin::SCmp, Builtin::UCmp}, ThroughThreeWays));
}

} // namespace jlm::llvm
