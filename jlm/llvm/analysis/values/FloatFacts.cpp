#include "jlm/llvm/analysis/values/FloatFacts.hpp"

#include "jlm/llvm/analysis/values/FactTracker.hpp"
#include "jlm/llvm/analysis/values/UsedFacts.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Error.hpp"

#include <fmt/ranges.h>

namespace jlm::llvm {
namespace {

using enum ::llvm::FPClassTest;

/// Those of a result that is rounded, and so may be of any size, and either zero.
FloatFacts Rounded(bool mayBeBelow, bool mayBeAbove, bool mayBeNaN) {
  return {fcZero | (mayBeBelow ? FloatFacts::BelowZero : fcNone) |
          (mayBeAbove ? FloatFacts::AboveZero : fcNone) | (mayBeNaN ? fcNan : fcNone)};
}

FloatFacts Rounded(const FloatFacts &exact) {
  return Rounded(exact.MayBeBelowZero(), exact.MayBeAboveZero(), exact.MayBeNaN());
}

/// A NaN may become another kind of NaN.
FloatFacts Negated(const FloatFacts &facts) {
  return {::llvm::fneg(facts.classes) | (facts.MayBeNaN() ? fcNan : fcNone)};
}

FloatFacts Magnitude(const FloatFacts &facts) {
  return {facts.Or(Negated(facts)).classes & ~fcNegative};
}

class Tracker final : public FactTracker<Tracker, FloatFacts> {
public:
  using FactTracker::FactTracker;

  static FloatFacts Unknown(const Output & /*value*/) { return {}; }
  static FloatFacts Impossible(const Output & /*value*/) { return {fcNone}; }
  static bool IsUnknown(const FloatFacts &facts) { return facts == FloatFacts(); }
  static std::optional<FloatFacts> OfConstant(Output &value) {
    const auto number = FloatValueOf(value);
    if (!number)
      return std::nullopt;
    return FloatFacts{number->isNaN() ? fcNan : number->classify()};
  }

  FloatFacts Given(FloatFacts facts, const Comparison &condition) {
    const unsigned outcomes = OutcomesOf(condition.relation);
    const FloatFacts limit = OfLimit(*condition.right);
    if (!(outcomes & outcome::Unordered))
      facts.classes &= ~fcNan;
    else if (limit.MayBeNaN())
      return facts;
    // A denormal number may compare as a zero.
    if (!(outcomes & outcome::Less) && !limit.MayBeBelowZero())
      facts.classes &=
          ~(fcNegInf | fcNegNormal | (outcomes & outcome::Equal ? fcNone : fcNegSubnormal));
    if (!(outcomes & outcome::Greater) && !limit.MayBeAboveZero())
      facts.classes &=
          ~(fcPosInf | fcPosNormal | (outcomes & outcome::Equal ? fcNone : fcPosSubnormal));
    return facts;
  }

  FloatFacts FromComputation(Output &value) {
    const ValueAttributes stated = ValueAttributes::Of(value);
    FloatFacts facts = value.node() ? FromNode(*value.node()) : FloatFacts();
    facts.classes &= ~(stated.own.excludedClasses | stated.callee.excludedClasses);
    const Flags flags = FlagsOf(value);
    facts.classes &=
        ~((flags & flag::NoNaNs ? fcNan : fcNone) | (flags & flag::NoInfinities ? fcInf : fcNone));
    return facts.MayBe(fcZero) ? facts.Or({fcZero}) : facts;
  }

private:
  FloatFacts FromNode(const Node &node) {
    if (const auto *binary = As<BinaryOperation>(&node))
      return binary->kind() == BinaryKind::FMul
                 ? Product(node.operand(0), node.operand(1))
                 : Both(binary->kind(), node.operand(0), node.operand(1));
    if (Is<NegateOperation>(&node))
      return Negated(Of(node.operand(0)));
    if (const auto *cast = As<CastOperation>(&node))
      return FromCast(*cast, node.operand(0));
    return Is<CallOperation>(&node) ? FromCall(node) : FloatFacts();
  }

  FloatFacts Both(BinaryKind kind, Output &left, Output &right) {
    const FloatFacts first = Of(left);
    return IsUnknown(first) ? first : first.After(kind, Of(right));
  }

  FloatFacts Product(Output &left, Output &right) {
    return IsSameValue(left, right) ? Rounded(false, true, Of(left).MayBeNaN())
                                    : Both(BinaryKind::FMul, left, right);
  }

  FloatFacts FromCast(const CastOperation &cast, Output &operand) {
    if (cast.kind() == CastKind::FPExt || cast.kind() == CastKind::FPTrunc)
      return Rounded(Of(operand));
    if (cast.kind() != CastKind::UIToFP && cast.kind() != CastKind::SIToFP)
      return {};
    const bool fits =
        std::cmp_less(As<IntegerType>(operand.type())->bits(),
                      APFloat::semanticsMaxExponent(As<FloatType>(*cast.result(0))->semantics()));
    return {Rounded(cast.kind() == CastKind::SIToFP, true, false).classes &
            ~(fcSubnormal | (fits ? fcInf : fcNone))};
  }

  FloatFacts FromCall(const Node &call) {
    const OperationInfo &info = InfoOf(&call);
    const auto argument = [&](size_t i) -> Output & {
      return CallOperation::Arguments(call)[i].origin();
    };
    switch (info.builtin) {
    case Builtin::FAbs: return Magnitude(Of(argument(0)));
    case Builtin::CopySign: {
      const FloatFacts magnitude = Magnitude(Of(argument(0)));
      return magnitude.Or(Negated(magnitude));
    }
    case Builtin::Sqrt:
    case Builtin::LibSqrt: {
      const FloatFacts radicand = Of(argument(0));
      return Rounded(false, true, radicand.MayBeNaN() || radicand.MayBeBelowZero());
    }
    case Builtin::Exp: return Rounded(false, true, Of(argument(0)).MayBeNaN());
    case Builtin::Fma:
    case Builtin::FMulAdd: {
      const FloatFacts product = Product(argument(0), argument(1));
      return IsUnknown(product) ? product : product.After(BinaryKind::FAdd, Of(argument(2)));
    }
    case Builtin::MinNum:
    case Builtin::MaxNum: {
      const FloatFacts first = Of(argument(0));
      return Rounded(first.Or(Of(argument(1))));
    }
    default: return info.Has(trait::KeepsFormat) ? Rounded(Of(argument(0))) : FloatFacts();
    }
  }
};

} // namespace

FloatFacts FloatFacts::In(const Region &region, Output &value, size_t budget) {
  const auto *type = As<FloatType>(value.type());
  if (!type)
    throw rvsdg::Error("expected a float, but got a value of type " + value.type().debug_string());
  const FloatFacts facts = Tracker(region, budget).Of(value);
  return UsedFacts::Note(region, value, facts.classes == fcNone ? FloatFacts() : facts);
}

FloatFacts FloatFacts::After(BinaryKind kind, const FloatFacts &right) const {
  using enum BinaryKind;
  const bool takesNaN = MayBeNaN() || right.MayBeNaN();
  if (kind == FSub)
    return After(FAdd, Negated(right));
  if (kind == FAdd)
    return Rounded(MayBeBelowZero() || right.MayBeBelowZero(),
                   MayBeAboveZero() || right.MayBeAboveZero(),
                   takesNaN || (MayBe(fcPosInf) && right.MayBe(fcNegInf)) ||
                       (MayBe(fcNegInf) && right.MayBe(fcPosInf)));
  if (kind != FMul && kind != FDiv)
    return {};
  // The sign of a zero becomes that of an infinity, if it divides.
  const bool rightBelow = kind == FDiv ? right.MayBe(fcNegative) : right.MayBeBelowZero();
  const bool rightAbove = kind == FDiv ? right.MayBe(fcPositive) : right.MayBeAboveZero();
  const bool isIndefinite =
      kind == FMul ? MayBe(fcInf) || right.MayBe(fcInf) : right.MayBe(fcZero | fcSubnormal | fcInf);
  return Rounded((MayBeBelowZero() && rightAbove) || (MayBeAboveZero() && rightBelow),
                 (MayBeAboveZero() && rightAbove) || (MayBeBelowZero() && rightBelow),
                 takesNaN || isIndefinite);
}

std::string FloatFacts::ToString() const {
  std::vector<std::string_view> parts;
  for (const auto &[excluded, text] : {std::pair(BelowZero, "not below 0"),
                                       {AboveZero, "not above 0"},
                                       {fcNan, "no NaN"},
                                       {fcInf, "no infinity"}}) {
    if (!MayBe(excluded))
      parts.emplace_back(text);
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

} // namespace jlm::llvm
