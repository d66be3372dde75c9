// Quotients and remainders by constants.

#include "jlm/llvm/rules/Pattern.hpp"
#include "jlm/llvm/rules/Rules.hpp"

namespace jlm::llvm {

using namespace pattern;

void AddDivisionRules(RuleSet &rules) {
  Identity(rules, "udiv-power-of-two", UDiv(x, c), LShr(x, Log2(c)).Keeping(exact),
           IsPowerOfTwo(c));
  Identity(rules, "udiv-of-less", UDiv(x, c), 0, Ult(UnsignedMax(x), c));
  Identity(rules, "urem-power-of-two", URem(x, c), And(x, Add(c, -1)), IsPowerOfTwo(c));
  Identity(rules, "urem-of-less", URem(x, c), x, Ult(UnsignedMax(x), c));
  Identity(rules, "urem-of-successor", URem(Add(x, 1), c), Select(Eq(Add(x, 1), c), 0, Add(x, 1)),
           Ult(UnsignedMax(x), c));
  Identity(rules, "sdiv-one", SDiv(x, 1), x);
  Identity(rules, "sdiv-of-product", SDiv(Mul(x, c).With(nsw), c), x);
  Identity(rules, "sdiv-exact-power-of-two", SDiv(x, c).With(exact), AShr(x, Log2(c)).With(exact),
           IsPowerOfTwo(c) && Sgt(c, 0));
  Identity(rules, "srem-one", SRem(x, 1), 0);
  Identity(rules, "sdiv-non-negative", SDiv(x, c), UDiv(x, c).Keeping(exact),
           Sgt(c, 0) && IsNonNegative(x));
  Identity(rules, "srem-non-negative", SRem(x, c), URem(x, c), Sgt(c, 0) && IsNonNegative(x));
  Identity(rules, "srem-of-less", SRem(x, c), x,
           Sgt(c, 0) && Slt(SignedMax(x), c) && Sgt(SignedMin(x), Neg(c)));
}

} // namespace jlm::llvm
