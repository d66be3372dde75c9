// Selects.

#include "jlm/llvm/ir/operators/Markers.hpp"
#include "jlm/llvm/rules/Pattern.hpp"
#include "jlm/llvm/rules/Rules.hpp"

namespace jlm::llvm {
namespace {

using namespace pattern;

/// The flags of a phi go to the select that it has become, or else go.
Output *DropPhiFlags(const PhiFlagsOperation & /*operation*/, SimpleNode &node) {
  Output &value = node.operand(0);
  if (!Is<SimpleNode>(value.node()))
    return nullptr;
  if (Is<SelectOperation>(value.node()) && value.OnlyUser())
    value.node()->annotations.flags |= node.annotations.flags;
  return &value;
}

} // namespace

void AddSelectRules(RuleSet &rules) {
  // Equal pointers may still be for different objects, but null is for none.
  Identities(rules, "select-known", "a select that has no real choice",
             {{Select(1, u, v), u},
              {Select(0, u, v), v},
              {Select(x, u, u), u},
              {Select(x, u, Poison()), u},
              {Select(x, Poison(), u), u},
              {Select(Eq(x, y), x, y), y},
              {Select(Ne(x, y), x, y), x},
              {Select(Eq(p, Null()), Null(), p), p},
              {Select(Ne(p, Null()), p, Null()), p}});
  rules.Add<PhiFlagsOperation>("phi-flags", "what is no phi any more needs no flags of one",
                               DropPhiFlags);
  Identities(rules, "select-twice", "a select within one on the same condition is decided",
             {{Select(x, Select(x, u, v), t), Select(x, u, t)},
              {Select(x, t, Select(x, u, v)), Select(x, t, v)}});
  Identity(rules, "select-one-zero", Select(x, 1, 0), ZExt(x));
  Identity(rules, "select-zero-one", Select(x, 0, 1), ZExt(Not(x)));
  Identity(rules, "select-sign", Select(Slt(x, 0), -1, 0), AShr(x, Add(Width(x), -1)));
  Identity(rules, "select-increment", Select(x, Add(y, 1).Once(), y), Add(y, ZExt(x)));
  Identity(rules, "select-on-not", Select(Not(x), u, v), Select(x, v, u).Keeping(fast));
  Identity(rules, "select-of-zexts", Select(x, ZExt(y), ZExt(z).Once()), ZExt(Select(x, y, z)));
  Identity(rules, "select-of-sexts", Select(x, SExt(y), SExt(z).Once()), SExt(Select(x, y, z)));
  Identity(rules, "select-and", Select(x, ZExt(y).Once(), 0), ZExt(Select(x, y, 0)));
  Identity(rules, "select-or", Select(x, 1, ZExt(y).Once()), ZExt(Select(x, 1, y)));
}

} // namespace jlm::llvm
