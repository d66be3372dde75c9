// Casts of casts, and extensions.

#include "jlm/llvm/rules/Pattern.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using namespace pattern;

Output *MergeBitCasts(const CastOperation & /*operation*/, SimpleNode &node) {
  const Node *inner = TraceOrigin(node.operand(0)).node();
  const auto *cast = As<CastOperation>(inner);
  if (!cast || cast->kind() != CastKind::BitCast || Is<ForeignType>(node.operand(0).type()))
    return nullptr;
  return &CastOperation::Create(CastKind::BitCast, RouteTo(node.region(), inner->operand(0)),
                                node.output(0).type());
}

/// What is truncated only to be extended again.
void AddRulesOnTruncated(RuleSet &rules) {
  const Pattern narrow = Trunc(x).Named(y);
  Identities(rules, "zext-of-trunc", "a truncation that loses only zeros is undone",
             {{ZExt(Trunc(x).With(nuw)), Resize(CastKind::ZExt, x)},
              {ZExt(narrow), Resize(CastKind::ZExt, x), FitsUnsigned(UnsignedMax(x), y)}});
  Identities(rules, "sext-of-trunc", "a truncation that loses only copies of the sign is undone",
             {{SExt(Trunc(x).With(nsw)), Resize(CastKind::SExt, x)},
              {SExt(narrow), Resize(CastKind::SExt, x),
               FitsSigned(SignedMax(x), y) && FitsSigned(SignedMin(x), y)}});
  Identity(rules, "zext-of-low-bits", ZExt(narrow.Once()), And(x, ZExt(Pattern(-1).Like(y))));
  Identities(
      rules, "zext-of-narrow-arithmetic",
      "what is truncated only for one operation is computed wide",
      {{ZExt(And(Trunc(x), c).Once()), And(x, ZExt(c))},
       {ZExt(Xor(Trunc(x).With(nuw), c).Once()), Xor(x, ZExt(c))},
       {ZExt(Add(Trunc(x).With(nuw), c).With(nuw).Once()), Add(x, ZExt(c)).With(nuw | nsw)},
       {ZExt(Add(narrow, c).Once()), Add(x, ZExt(c)).With(nuw | nsw),
        FitsUnsigned(Add(UnsignedMax(x), ZExt(c)).With(nuw), y)},
       {ZExt(Sub(c, Trunc(x).With(nuw)).With(nuw).Once()), Sub(ZExt(c), x).With(nuw | nsw)}});
}

} // namespace

void AddCastRules(RuleSet &rules) {
  Identity(rules, "zext-twice", ZExt(ZExt(x)), ZExt(x));
  Identity(rules, "sext-twice", SExt(SExt(x)), SExt(x));
  Identity(rules, "sext-of-zext", SExt(ZExt(x)), ZExt(x));
  Identity(rules, "trunc-twice", Trunc(Trunc(x)), Trunc(x));
  Identities(
      rules, "trunc-of-extension", "a truncated extension is at most one cast",
      {{Trunc(ZExt(x)), Resize(CastKind::ZExt, x)}, {Trunc(SExt(x)), Resize(CastKind::SExt, x)}});
  AddRulesOnTruncated(rules);
  Identity(rules, "sext-of-sum", SExt(Add(x, c).With(nsw).Once()), Add(SExt(x), SExt(c)).With(nsw));

  const Pattern areBools = Eq(Width(x), 1) && Eq(Width(y), 1);
  Identity(rules, "and-of-bools", And(ZExt(x).Once(), ZExt(y)), ZExt(And(x, y)), areBools);
  Identity(rules, "or-of-bools", Or(ZExt(x).Once(), ZExt(y)), ZExt(Or(x, y)), areBools);
  Identity(rules, "zext-of-bit-test", ZExt(Ne(x, 0)), Resize(CastKind::ZExt, x),
           Ule(UnsignedMax(x), 1));
  Identity(rules, "trunc-of-sign", Trunc(LShr(x, c).Once()), Slt(x, 0), Eq(c, Add(Width(x), -1)));
  Identity(rules, "sext-of-sign-test", SExt(Slt(x, 0).Once()), AShr(x, Add(Width(x), -1)));

  Identities(rules, "float-of-extension", "an integer is converted before it is extended",
             {{Cast(CastKind::UIToFP, ZExt(x)), Cast(CastKind::UIToFP, x), Ugt(Width(x), 1)},
              {Cast(CastKind::SIToFP, SExt(x)), Cast(CastKind::SIToFP, x), Ugt(Width(x), 1)}});
  rules.Add<CastOperation>("bitcast-twice", "two bit casts are at most one", MergeBitCasts,
                           static_cast<uint32_t>(CastKind::BitCast));
}

} // namespace jlm::llvm
