// Floating-point identities. Each is exact, or asks for the flag that allows it.
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/rules/Pattern.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using namespace pattern;

Output *MultiplyByReciprocal(const BinaryOperation & /*operation*/, SimpleNode &node) {
  const auto divisor = FloatValueOf(BinaryOperation::Right(node));
  const Type &type = node.output(0).type();
  if (!divisor || !divisor->isNormal() || As<FloatType>(type)->bits() > 64)
    return nullptr;
  APFloat reciprocal = APFloat::getOne(divisor->getSemantics());
  const bool isExact = reciprocal.divide(*divisor, APFloat::rmNearestTiesToEven) == APFloat::opOK;
  if (!reciprocal.isNormal() || !(isExact || (node.annotations.flags & flag::Reciprocal)))
    return nullptr;
  return &BinaryOperation::Create(BinaryKind::FMul, BinaryOperation::Left(node),
                                  FloatConstantOperation::Create(node.region(), type, reciprocal),
                                  node.annotations.flags);
}

/// Whether the value is a `double` that has been extended from a `float`, or a constant that one
/// holds exactly.
bool IsFloatInDouble(Output &value) {
  if (value.type().shared() != FloatType::Create(FloatFormat::Double))
    return false;
  if (auto constant = FloatValueOf(value)) {
    bool losesInformation = false;
    constant->convert(APFloat::IEEEsingle(), APFloat::rmNearestTiesToEven, &losesInformation);
    return !losesInformation && !constant->isNaN() && !constant->isDenormal();
  }
  const auto *cast = rvsdg::TraceOperation<CastOperation>(value);
  return cast && cast->kind() == CastKind::FPExt &&
         cast->argument(0) == FloatType::Create(FloatFormat::Float);
}

/// For such a value.
Output &AsFloat(Output &value, Region &region) {
  if (FloatValueOf(value))
    return CastOperation::Create(CastKind::FPTrunc, RouteTo(region, value),
                                 *FloatType::Create(FloatFormat::Float));
  return RouteTo(region, TraceOrigin(value).node()->operand(0));
}

bool TakesOnlyFloats(const Node &node) {
  return IsFloatInDouble(node.operand(0)) && IsFloatInDouble(node.operand(1)) &&
         !(FloatValueOf(node.operand(0)) && FloatValueOf(node.operand(1)));
}

/// A `double` has more than twice the digits of a `float`, so rounding twice does no harm.
Output *ComputeInFloat(const CastOperation &cast, SimpleNode &node) {
  Output &wide = node.operand(0);
  if (cast.result(0) != FloatType::Create(FloatFormat::Float) || FloatValueOf(wide))
    return nullptr;
  if (IsFloatInDouble(wide))
    return &AsFloat(wide, node.region());
  const auto *binary = As<BinaryOperation>(wide.node());
  if (!binary || binary->kind() == BinaryKind::FRem || !wide.OnlyUser() ||
      !TakesOnlyFloats(*wide.node()))
    return nullptr;
  Output &left = AsFloat(wide.node()->operand(0), node.region());
  return &BinaryOperation::Create(binary->kind(), left,
                                  AsFloat(wide.node()->operand(1), node.region()),
                                  FlagsOf(wide) & ~flag::NoInfinities);
}

/// Other formats are seldom extended, and a target may have no operations on them.
Pattern AreFloatAndDouble(const Pattern &narrow, const Pattern &wide) {
  return Eq(Width(narrow), 32) && Eq(Width(wide), 64);
}

Equations ComparisonsOfExtended(Relation relation) {
  const Pattern extended = FPExt(f).Named(h);
  const Pattern narrow = FPTrunc(k).Like(f);
  return {{Compare(relation, extended, FPExt(g)), Compare(relation, f, g).Keeping(nnan),
           AreFloatAndDouble(f, h)},
          {Compare(relation, extended, k), Compare(relation, f, narrow).Keeping(nnan),
           AreFloatAndDouble(f, h) && Compare(Relation::FOeq, FPExt(narrow), k)}};
}

} // namespace

void AddFloatRules(RuleSet &rules) {
  // -0 + 0 is 0.
  Identities(rules, "float-neutral", "adding -0 or multiplying by 1 changes nothing",
             {{FAdd(f, -0.0), f},
              {FAdd(f, 0.0).With(nsz), f},
              {FSub(f, 0.0), f},
              {FSub(f, -0.0).With(nsz), f},
              {FMul(f, 1.0), f},
              {FDiv(f, 1.0), f}});
  rules.Add<BinaryOperation>("fdiv-constant", "a division by a power of two is a multiplication",
                             MultiplyByReciprocal, static_cast<uint32_t>(BinaryKind::FDiv));
  Identity(rules, "fneg-twice", FNeg(FNeg(f)), f);
  rules.Add<CastOperation>("float-narrow", "one operation on floats needs no double",
                           ComputeInFloat, static_cast<uint32_t>(CastKind::FPTrunc));
  Identities(rules, "float-compare-narrow", "floats are compared before they are extended",
             ForEach(FloatRelations, ComparisonsOfExtended));
  // A whole number near a float is a float, and so is its magnitude.
  using enum Builtin;
  Identities(rules, "round-narrow", "a float is rounded before it is extended",
             ForEach(std::array{FAbs, Floor, Ceil, Truncate, Round, RoundEven, RInt, NearbyInt},
                     [](Builtin round) {
                       return Equations{{Intrinsic(round, {FPExt(f).Named(g)}),
                                         FPExt(Intrinsic(round, {f}).Keeping(nnan | ninf)),
                                         AreFloatAndDouble(f, g)}};
                     }));
  Identities(rules, "integer-of-extended", "a float is converted before it is extended",
             ForEach(std::array{CastKind::FPToSI, CastKind::FPToUI}, [](CastKind convert) {
               return Equations{
                   {Cast(convert, FPExt(f).Named(g)), Cast(convert, f), AreFloatAndDouble(f, g)}};
             }));
}

} // namespace jlm::llvm
