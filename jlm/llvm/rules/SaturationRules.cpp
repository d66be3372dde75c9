// Minima, maxima, and arithmetic that saturates or reports an overflow. Trip counts are differences
// that stop at zero, so many of these come from the passes on loops.

#include "jlm/llvm/rules/Pattern.hpp"
#include "jlm/llvm/rules/Rules.hpp"

namespace jlm::llvm {
namespace {

using namespace pattern;

constexpr auto USubSat = Apply<Builtin::USubSat>;

Equations SumsThatFit() {
  struct Row {
    Builtin intrinsic;
    Pattern plain;
    Pattern fits;
  };
  const std::array<Row, 3> rows{
      {{Builtin::UAddChecked, Add(x, y).With(nuw),
        IsDefined(Add(UnsignedMax(x), UnsignedMax(y)).With(nuw))},
       {Builtin::USubChecked, Sub(x, y).With(nuw), Uge(UnsignedMin(x), UnsignedMax(y))},
       {Builtin::SAddChecked, Add(x, y).With(nsw),
        IsDefined(Add(SignedMax(x), SignedMax(y)).With(nsw)) &&
            IsDefined(Add(SignedMin(x), SignedMin(y)).With(nsw))}}};
  return ForEach(rows, [](const Row &row) {
    return Equations{{CheckedResult(row.intrinsic, x, y), row.plain, row.fits},
                     {CheckedOverflow(row.intrinsic, x, y), 0, row.fits}};
  });
}

} // namespace

void AddSaturationRules(RuleSet &rules) {
  Identity(rules, "umin-known", UMin(x, y), x, Ule(UnsignedMax(x), UnsignedMin(y)));
  Identity(rules, "umax-known", UMax(x, y), x, Uge(UnsignedMin(x), UnsignedMax(y)));
  Identity(rules, "smin-known", SMin(x, y), x, Sle(SignedMax(x), SignedMin(y)));
  Identity(rules, "smax-known", SMax(x, y), x, Sge(SignedMin(x), SignedMax(y)));
  Identity(rules, "sum-never-saturates", Intrinsic(Builtin::UAddSat, {x, y}), Add(x, y).With(nuw),
           IsDefined(Add(UnsignedMax(x), UnsignedMax(y)).With(nuw)));
  Identity(rules, "umin-below-umax", Ule(UMin(x, y), UMax(x, z)), 1);

  Identities(rules, "select-of-extreme", "a choice that only avoids the end of a range is a bound",
             {{Select(Eq(x, 0), 1, x), UMax(x, 1), Ugt(Width(x), 1)},
              {Select(Slt(x, 0), c, x), UMin(x, c), Eq(c, Not(SignBit()))}});
  Identities(
      rules, "select-of-order", "a choice of -1, 0 and 1 by two tests is <=>",
      ForEach(std::array{Builtin::SCmp, Builtin::UCmp}, [](Builtin order) {
        const auto test = [&](Relation relation) {
          return Compare(WithSign(relation, order == Builtin::SCmp), x, y);
        };
        return Equations{
            {Select(test(Relation::Slt), -1, ZExt(test(Relation::Sgt))), Intrinsic(order, {x, y})},
            {Select(test(Relation::Slt), -1, ZExt(Ne(x, y))), Intrinsic(order, {x, y})}};
      }));

  const Pattern less = Add(x, d);
  Identities(rules, "difference-never-stops", "a difference that is never below zero needs no test",
             {{Select(Ugt(x, c), less, 0), less, Eq(c, Neg(d)) && Uge(UnsignedMin(x), c)},
              {Select(Sgt(x, c), less, 0), less, Eq(c, Neg(d)) && Sge(SignedMin(x), c)},
              {USubSat(x, y), Sub(x, y).With(nuw), Uge(UnsignedMin(x), UnsignedMax(y))}});
  // `x > c` and `x >= c` choose alike, since the difference is 0 at `c`.
  const Pattern stopsAtBound = Eq(d, Neg(e)) && (Eq(c, e) || Eq(c, Add(e, -1)));
  Identities(rules, "add-of-stopped-difference",
             "a difference that stops at zero, added back, is a maximum",
             {{Add(Select(Ugt(x, c), less, 0), e), UMax(x, e), stopsAtBound && Ule(c, e)},
              {Add(Select(Sgt(x, c), less, 0), e), SMax(x, e), stopsAtBound && Sle(c, e)},
              {Add(Select(Sgt(x, 0), Add(SExt(x), -1), 0), 1), ZExt(SMax(x, 1)).With(nneg),
               Ugt(Width(x), 1)},
              {Add(Select(Sgt(x, 0), Add(ZExt(x), -1), 0), 1), ZExt(SMax(x, 1)).With(nneg),
               Ugt(Width(x), 1)},
              {Add(USubSat(x, y), y), UMax(x, y)}});
  Identities(rules, "select-stops-at-zero", "a difference that stops at zero saturates",
             {{Select(Ugt(x, y), Sub(x, y).Once(), 0), USubSat(x, y)},
              {Select(Ult(y, x), Sub(x, y).Once(), 0), USubSat(x, y)},
              {Select(Ugt(x, c), less.Once(), 0), USubSat(x, c), Eq(c, Neg(d))},
              {Select(Eq(x, 0), x, Add(x, -1).Once()), USubSat(x, 1)}});

  Identities(rules, "checked-never-overflows",
             "a sum or a difference that cannot overflow needs no check", SumsThatFit());
  Identities(
      rules, "checked-product", "a product with a power of two overflows above a bound",
      {{CheckedResult(Builtin::UMulChecked, x, c), Shl(x, Log2(c)), IsPowerOfTwo(c)},
       {CheckedOverflow(Builtin::UMulChecked, x, c), Ugt(x, LShr(-1, Log2(c))), IsPowerOfTwo(c)},
       {CheckedResult(Builtin::UMulChecked, c, d), Mul(c, d)},
       {CheckedOverflow(Builtin::UMulChecked, c, d), 0, IsDefined(Mul(c, d).With(nuw))}});
}

} // namespace jlm::llvm
