// Operations on constants become constants.

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/Meaning.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "jlm/llvm/rules/pattern/Syntax.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using namespace pattern;
using meaning::IsPortable;

std::optional<APFloat> PortableValueOf(Output &value) {
  const auto number = FloatValueOf(value);
  return number && IsPortable(*number) ? number : std::nullopt;
}

Output *PoisonFor(const Node &node) {
  return &rvsdg::PoisonOperation::Create(node.region(), node.output(0).type());
}

Output *ConstantFor(const Node &node, const APInt &bits) {
  const Type &type = node.output(0).type();
  const auto *floating = As<FloatType>(type);
  if (!floating)
    return &CreateValue(node.region(), IntegerConstantOperation(type, bits));
  if (!IsPortable(APFloat(floating->semantics(), bits)))
    return nullptr;
  return &CreateValue(node.region(), FloatConstantOperation(type, bits));
}

/// A float has none if it is a NaN, or if targets may differ on it.
Pattern HasValue(const Pattern &number) {
  return Compare(Relation::FOrd, number, number);
}

/// The right side is a constant, once its condition holds.
Equations Folded(const std::function<Pattern(const Pattern &, const Pattern &)> &apply,
                 bool takesFloats, bool givesFloat) {
  const Pattern known = takesFloats ? apply(k, l) : apply(c, d);
  return {{known.InOrder(), known, givesFloat ? HasValue(known) : IsDefined(known)},
          {apply(Poison(), u).InOrder(), Poison()},
          {apply(u, Poison()).InOrder(), Poison()}};
}

Equations FoldedArithmetic() {
  using enum BinaryKind;
  return ForEach(std::array{Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor,
                            FAdd, FSub, FMul, FDiv, FRem},
                 [](BinaryKind kind) {
                   const bool isFloat = TakesFloats(kind);
                   Equations cases = Folded(std::bind_front(Binary, kind), isFloat, isFloat);
                   // To divide by poison is undefined, and stays.
                   if (meaning::IsDivision(kind))
                     cases.pop_back();
                   if (meaning::IsShift(kind))
                     cases.push_back({Binary(kind, x, c), Poison(), Uge(c, Width(x))});
                   return cases;
                 });
}

Equations FoldedComparison(Relation relation) {
  return Folded(std::bind_front(Compare, relation), IsOnFloats(relation), /*givesFloat=*/false);
}

/// For a bit cast to a vector, of one byte repeated.
Output *ReshapedSplat(const Node &cast) {
  const Type &type = cast.output(0).type();
  const auto *lane = As<IntegerType>(LaneTypeOf(type));
  const auto bits = SplatBitsOf(cast.operand(0));
  if (!lane || lane->bits() % 8 != 0 || As<VectorType>(type)->IsScalable() || !bits ||
      bits->getBitWidth() % 8 != 0 || !bits->isSplat(8))
    return nullptr;
  return &CreateSplat(cast.region(), type, APInt::getSplat(lane->bits(), bits->trunc(8)));
}

Output *FoldCast(const CastOperation &operation, SimpleNode &node) {
  if (IsPoison(TraceOrigin(node.operand(0))))
    return PoisonFor(node);
  const Type &type = node.output(0).type();
  if (ResizesInteger(operation.kind()) && rvsdg::TraceOperation<UndefOperation>(node.operand(0)))
    return &ZeroOperation::Create(node.region(), type);
  if (operation.kind() == CastKind::BitCast && Is<VectorType>(type))
    return ReshapedSplat(node);
  const APInt *integer = IntegerValueOf(node.operand(0));
  const auto number = PortableValueOf(node.operand(0));
  if ((!integer && !number) || (!Is<IntegerType>(type) && !Is<FloatType>(type)))
    return nullptr;
  const bool reinterpretsOddFormat = operation.kind() == CastKind::BitCast && Is<FloatType>(type) &&
                                     As<FloatType>(type)->bits() > 64;
  if (reinterpretsOddFormat)
    return nullptr;
  const auto bits = operation.Evaluate(integer ? *integer : number->bitcastToAPInt());
  return bits ? ConstantFor(node, *bits) : PoisonFor(node);
}

} // namespace

void AddFoldingRules(RuleSet &rules) {
  Identities(rules, "fold-binary", "arithmetic on constants", FoldedArithmetic());
  Identities(rules, "fold-fneg", "the negation of a constant",
             {{FNeg(k), FNeg(k), HasValue(FNeg(k))}});
  Identities(rules, "fold-compare", "a comparison of constants", ForEachRelation(FoldedComparison));
  rules.Add<CastOperation>("fold-cast", "a cast of a constant", FoldCast);
}

} // namespace jlm::llvm
