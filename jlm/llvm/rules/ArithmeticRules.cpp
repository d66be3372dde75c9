// Addition, subtraction and multiplication. In the normal form a constant stands on the right, is
// added rather than subtracted and after all else, and is a shift count if it is a power of two.

#include "jlm/llvm/rules/Pattern.hpp"
#include "jlm/llvm/rules/Rules.hpp"

namespace jlm::llvm {
namespace {

using namespace pattern;

/// Regrouping would lose the flags, which widening a counter needs.
constexpr Flags wraps = nsw | nuw;

Equations ConstantsOnTheLeft() {
  using enum BinaryKind;
  return ForEach(std::array{Add, Mul, And, Or, Xor, FAdd, FMul}, [](BinaryKind kind) {
    const bool isFloat = kind == FAdd || kind == FMul;
    const Pattern constant = isFloat ? k : c;
    const Pattern other = isFloat ? f : x;
    return Equations{{Binary(kind, constant, other).InOrder(),
                      Binary(kind, other, constant).Keeping(wraps | disjoint | fast),
                      !IsConstant(other)}};
  });
}

void AddSumRules(RuleSet &rules) {
  Identity(rules, "add-zero", Add(x, 0), x);
  Identity(rules, "add-of-sub", Add(Sub(x, y), y), x);
  Identity(rules, "add-of-neg", Add(x, Neg(y)), Sub(x, y));
  Identity(rules, "add-constants-nsw", Add(Add(x, c).With(nsw), d).With(nsw),
           Add(x, Add(c, d)).With(nsw), IsDefined(Add(c, d).With(nsw)));
  Identity(rules, "add-constants", Add(Add(x, c), d), Add(x, Add(c, d)));
  Identity(rules, "add-of-sub-and-add", Add(Sub(x, y), Add(y, z)), Add(x, z));
  Identity(rules, "add-of-subs", Add(Sub(x, y), Sub(y, z)), Sub(x, z));
  Identity(rules, "add-constant-last", Add(Add(x, c).Once(), y).Without(wraps), Add(Add(x, y), c),
           !IsConstant(y));
  Identity(rules, "add-to-difference", Add(Sub(c, x), d), Sub(Add(c, d), x));
  Identity(rules, "add-of-not", Add(Not(x), c), Sub(Add(c, -1), x));
  Identity(rules, "add-products", Add(Mul(x, c), Mul(x, d)), Mul(x, Add(c, d)));
  Identity(rules, "add-product-and-shift", Add(Mul(x, c), Shl(x, d)), Mul(x, Add(c, Shl(1, d))));
  Identity(rules, "add-to-product", Add(Mul(x, c).Once(), x), Mul(x, Add(c, 1)));
}

void AddDifferenceRules(RuleSet &rules) {
  Identity(rules, "sub-self", Sub(x, x), 0);
  Identity(rules, "sub-constant-nsw", Sub(x, c).With(nsw), Add(x, Neg(c)).With(nsw),
           Ne(c, SignBit()));
  Identity(rules, "sub-constant", Sub(x, c), Add(x, Neg(c)));
  Identity(rules, "sub-of-add", Sub(Add(x, y), y), x);
  Identity(rules, "sub-of-sub", Sub(x, Sub(x, y)), y);
  Identity(rules, "sub-of-sum", Sub(x, Add(x, y)), Neg(y));
  Identity(rules, "sub-of-sums", Sub(Add(x, y), Add(x, z)), Sub(y, z));
  Identity(rules, "sub-from-difference", Sub(Sub(x, y), x), Neg(y));
  Identity(rules, "sub-of-differences-from", Sub(Sub(x, y), Sub(x, z)), Sub(z, y));
  Identity(rules, "sub-of-differences-to", Sub(Sub(x, z), Sub(y, z)), Sub(x, y));
  Identity(rules, "sub-from-constant", Sub(c, Add(x, d)), Sub(Sub(c, d), x));
  Identity(rules, "sub-of-constant-difference", Sub(c, Sub(d, x)), Add(x, Sub(c, d)));
  Identity(rules, "sub-of-neg", Sub(x, Neg(y)), Add(x, y));
  Identities(rules, "sub-constant-last", "a constant is added after a difference is taken",
             {{Sub(Add(x, c).Without(wraps).Once(), y).Without(wraps), Add(Sub(x, y), c)},
              {Sub(x, Add(y, c).Without(wraps).Once()).Without(wraps), Add(Sub(x, y), Neg(c)),
               !IsConstant(x)}});
}

void AddProductRules(RuleSet &rules) {
  Identity(rules, "mul-zero", Mul(x, 0), 0);
  Identity(rules, "mul-one", Mul(x, 1), x);
  Identity(rules, "mul-minus-one", Mul(x, -1), Neg(x).Keeping(nsw));
  Identity(rules, "mul-constants", Mul(Mul(x, c), d), Mul(x, Mul(c, d)));
  Identity(rules, "mul-of-shl", Mul(Shl(x, c), d), Mul(x, Shl(d, c)));
  Identity(rules, "mul-of-exact-sdiv", Mul(SDiv(x, y).With(exact), y), x);
  Identity(rules, "mul-of-exact-udiv", Mul(UDiv(x, y).With(exact), y), x);
  Identity(rules, "mul-power-of-two", Mul(x, c), Shl(x, Log2(c)).Keeping(wraps),
           IsPowerOfTwo(c) && Sgt(c, 0));
  Identity(rules, "mul-of-sum", Mul(Add(x, c).Without(wraps).Once(), d).Without(wraps),
           Add(Mul(x, d), Mul(c, d)));
}

} // namespace

void AddArithmeticRules(RuleSet &rules) {
  Identities(rules, "constant-right", "a commutative operation has its constant last",
             ConstantsOnTheLeft());
  AddSumRules(rules);
  AddDifferenceRules(rules);
  AddProductRules(rules);
}

} // namespace jlm::llvm
