// Shifts.

#include "jlm/llvm/rules/Pattern.hpp"
#include "jlm/llvm/rules/Rules.hpp"

namespace jlm::llvm {
namespace {

using namespace pattern;

using Shift = Pattern (*)(const Pattern &, const Pattern &);

/// The inner shift has a flag by which it loses no bit, so the outer one undoes all or part of it.
void AddUndoing(RuleSet &rules, const std::string &name, Shift outer, Shift inner, Flags lossless) {
  const Pattern both = outer(inner(x, c).With(lossless), d);
  Identities(rules, name, "a shift undoes one that has lost no bits",
             {{outer(inner(x, y).With(lossless), y), x},
              {both, inner(x, Sub(c, d)).With(lossless), Ugt(c, d)},
              {both, outer(x, Sub(d, c)).Keeping(outer == Shl ? 0 : exact), Ult(c, d)}});
}

} // namespace

void AddShiftRules(RuleSet &rules) {
  for (const auto &[name, shift] : {std::pair("shl", Shl), {"lshr", LShr}, {"ashr", AShr}}) {
    Identity(rules, name + std::string("-by-zero"), shift(x, 0), x);
    Identity(rules, name + std::string("-of-zero"), shift(0, x), 0);
    Identity(rules, name + std::string("-twice"), shift(shift(x, c), d), shift(x, Add(c, d)),
             Ult(Add(c, d).With(nuw), Width(x)));
  }
  Identity(rules, "ashr-non-negative", AShr(x, c), LShr(x, c).Keeping(exact), IsNonNegative(x));
  Identity(rules, "ashr-of-ones", AShr(-1, x), -1);
  Identity(rules, "lshr-known", LShr(x, c), LShr(UnsignedMin(x), c),
           Eq(LShr(UnsignedMin(x), c), LShr(UnsignedMax(x), c)));
  Identity(rules, "lshr-drops-operand", LShr(Or(x, y), c), LShr(x, c),
           Eq(LShr(UnsignedMax(y), c), 0));

  AddUndoing(rules, "ashr-of-shl-nsw", AShr, Shl, nsw);
  AddUndoing(rules, "lshr-of-shl-nuw", LShr, Shl, nuw);
  AddUndoing(rules, "shl-of-exact-ashr", Shl, AShr, exact);
  AddUndoing(rules, "shl-of-exact-lshr", Shl, LShr, exact);
  Identity(rules, "lshr-of-shl", LShr(Shl(x, c), c), And(x, LShr(-1, c)));
  Identity(rules, "lshr-of-small-shl", LShr(Shl(x, c).Once(), d), LShr(x, Sub(d, c)),
           Ult(c, d) && IsDefined(Shl(UnsignedMax(x), c).With(nuw)));
  Identity(rules, "shl-of-mask", Shl(And(x, c), d), Shl(x, d), Eq(Shl(Not(c), d), 0));
  Identity(rules, "lshr-of-sign", LShr(AShr(x, c), d), LShr(x, d), Eq(d, Add(Width(x), -1)));
  // That is how a quotient is rounded down.
  Identity(rules, "lshr-of-flipped", Sub(-1, LShr(Sub(-1, x), c).Once()),
           Or(LShr(x, c), Not(LShr(-1, c))));
  Identity(rules, "shl-of-lshr", Shl(LShr(x, c).Once(), c), And(x, Shl(-1, c)));
  Identity(rules, "shl-of-product", Shl(Mul(x, c).Without(nsw | nuw).Once(), d), Mul(x, Shl(c, d)));
  Identity(rules, "shl-of-sum", Shl(Add(x, c).Without(nsw | nuw).Once(), d).Without(nsw | nuw),
           Add(Shl(x, d), Shl(c, d)));
}

} // namespace jlm::llvm
