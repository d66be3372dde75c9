// A freeze moves towards where poison may come from, so that more is known of its result.

#include "jlm/llvm/rules/Pattern.hpp"
#include "jlm/llvm/rules/Rules.hpp"

namespace jlm::llvm {

using namespace pattern;

void AddFreezeRules(RuleSet &rules) {
  Identity(rules, "fold-freeze", Freeze(u), u, IsNeverPoison(u));
  Identity(rules, "freeze-of-poison", Freeze(Poison()), 0);
  Identities(rules, "freeze-of-arithmetic",
             "an operation with a constant is done on the frozen operand",
             ForEach(std::array{Add, Mul, And, Or, Xor}, [](auto compute) {
               return Equations{{Freeze(compute(x, c).Once()), compute(Freeze(x), c)}};
             }));
  Identities(rules, "freeze-of-shift", "a shift by a constant is done on the frozen operand",
             ForEach(std::array{Shl, LShr, AShr}, [](auto shift) {
               return Equations{
                   {Freeze(shift(x, c).Once()), shift(Freeze(x), c), Ult(c, Width(x))}};
             }));
  Identities(
      rules, "freeze-of-extension", "a value is frozen before it is extended",
      {{Freeze(ZExt(x).Once()), ZExt(Freeze(x))}, {Freeze(SExt(x).Once()), SExt(Freeze(x))}});
}

} // namespace jlm::llvm
