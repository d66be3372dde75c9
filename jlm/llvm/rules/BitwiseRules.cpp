// And, or and xor.

#include "jlm/llvm/rules/Pattern.hpp"
#include "jlm/llvm/rules/Rules.hpp"

namespace jlm::llvm {

using namespace pattern;

void AddBitwiseRules(RuleSet &rules) {
  Identity(rules, "and-zero", And(x, 0), 0);
  Identity(rules, "and-ones", And(x, -1), x);
  Identity(rules, "and-self", And(x, x), x);
  Identity(rules, "and-not-self", And(x, Not(x)), 0);
  Identity(rules, "and-constants", And(And(x, c), d), And(x, And(c, d)));
  Identity(rules, "and-of-or", And(Or(x, y), x), x);
  Identity(rules, "and-twice", And(And(x, y).Named(z), y), z);
  Identity(rules, "and-keeps-all", And(x, c), x, IsSubset(Not(c), KnownZeros(x)));
  Identity(rules, "and-keeps-none", And(x, c), 0, IsSubset(c, KnownZeros(x)));
  Identity(rules, "and-keeps-known", And(x, c), And(KnownOnes(x), c),
           IsSubset(c, Or(KnownZeros(x), KnownOnes(x))));
  Identities(rules, "and-drops-operand", "an operand that a mask clears is left out",
             ForEach(std::array{Or, Xor}, [](auto join) {
               return Equations{{And(join(x, y), c), And(x, c), IsSubset(c, KnownZeros(y))}};
             }));
  Identity(rules, "and-of-nots", And(Not(x).Once(), Not(y).Once()), Not(Or(x, y)));

  Identity(rules, "or-zero", Or(x, 0), x);
  Identity(rules, "or-ones", Or(x, -1), -1);
  Identity(rules, "or-self", Or(x, x), x);
  Identity(rules, "or-not-self", Or(x, Not(x)), -1);
  Identity(rules, "or-constants", Or(Or(x, c), d), Or(x, Or(c, d)));
  Identity(rules, "or-of-and", Or(And(x, y), x), x);
  Identity(rules, "or-twice", Or(Or(x, y).Named(z), y), z);
  Identity(rules, "or-of-ands", Or(And(x, y).Once(), And(x, z).Once()), And(x, Or(y, z)));
  Identity(rules, "or-of-nots", Or(Not(x).Once(), Not(y).Once()), Not(And(x, y)));

  Identity(rules, "xor-of-ands", Xor(And(x, y).Once(), And(x, z).Once()), And(x, Xor(y, z)));
  Identity(rules, "xor-zero", Xor(x, 0), x);
  Identity(rules, "xor-self", Xor(x, x), 0);
  Identity(rules, "xor-twice", Xor(Xor(x, y), y), x);
  Identity(rules, "xor-constants", Xor(Xor(x, c), d), Xor(x, Xor(c, d)));
}

} // namespace jlm::llvm
