// The values of terms that are constants.

#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/operators/IntegerIntrinsics.hpp"
#include "jlm/llvm/ir/operators/IntrinsicMeaning.hpp"
#include "jlm/llvm/rules/pattern/Answers.hpp"
#include "jlm/llvm/rules/pattern/Syntax.hpp"
#include "jlm/llvm/rules/pattern/Terms.hpp"

namespace jlm::llvm::pattern {
namespace {

using Result = std::optional<APInt>;

APFloat NumberOf(const Type &type, const APInt &bits) {
  return {As<FloatType>(type)->semantics(), bits};
}

/// Whether all targets compute alike with a float, and the flags allow it. True for an integer.
bool IsUsable(const Type &type, const APInt &bits, Flags flags) {
  if (!Is<FloatType>(type))
    return true;
  const APFloat number = NumberOf(type, bits);
  return meaning::IsPortable(number) && !(flags & meaning::BrokenFlags(number));
}

/// Any NaN compares the same.
bool IsUsableIn(const Pattern &user, const Type &type, const APInt &bits, Flags flags) {
  return IsUsable(type, bits, flags) ||
         (user.kind == Kind::Compare && flags == 0 && NumberOf(type, bits).isNaN());
}

Result EvaluateBinary(BinaryKind kind, const Type &type, const APInt &left, const APInt &right,
                      Flags flags) {
  if (Is<FloatType>(type))
    return BinaryOperation(kind, type)
        .Evaluate(NumberOf(type, left), NumberOf(type, right))
        .bitcastToAPInt();
  if (!meaning::HasResult(kind, left, right))
    return std::nullopt;
  APInt result = meaning::Compute(kind, left, right);
  return flags && (flags & meaning::BrokenFlags(kind, left, right, result)) ? Result() : result;
}

Result EvaluateCompare(Relation relation, const Type &type, const APInt &left, const APInt &right,
                       Flags flags) {
  if (Is<FloatType>(type))
    return APInt(1, llvm::Holds(relation, NumberOf(type, left), NumberOf(type, right)));
  return flags & meaning::BrokenFlagsOfOrder(left, right)
             ? Result()
             : APInt(1, llvm::Holds(relation, left, right));
}

Result EvaluateCast(CastKind kind, const Type &from, const Type &to, const APInt &bits,
                    Flags flags) {
  if (&from == &to)
    return bits;
  if (!ResizesInteger(kind))
    return CastOperation(kind, from, to).Evaluate(bits);
  APInt result = meaning::Resize(kind, bits, BitsOfNumber(to));
  return flags & meaning::BrokenFlags(kind, bits, result) ? Result() : result;
}

} // namespace

std::optional<APInt> Terms::EvaluateLeaf(const Pattern &term, const Type &type) const {
  if (term.kind == Kind::Name)
    return IsConstantName(term.name) && !unknowns_ ? Result(match_[Constant(term.name)])
                                                   : std::nullopt;
  if (term.kind == Kind::Computed)
    return term.compute(match_);
  if (term.kind != Kind::Question)
    return BitsOfLiteral(term, type);
  Output &value = *match_.slot(term.name);
  if (Question(term.code) != Question::Width)
    return unknowns_ ? std::nullopt : Answer(Question(term.code), value, region_);
  const auto width = LayoutOf(region_).BitSize(LaneTypeOf(value.type()));
  return width && ::llvm::isUIntN(std::min(BitsOfNumber(type), 64U), *width)
             ? Result(APInt(BitsOfNumber(type), *width))
             : std::nullopt;
}

std::optional<APInt> Terms::EvaluateOperation(const Pattern &term, const Type &type,
                                              std::span<const APInt> operands) const {
  const Flags flags = FlagsFor(term);
  const Type &from = ChangesType(term) ? LaneTypeOf(TypeOfOperand(term, 0, type)) : type;
  switch (term.kind) {
  case Kind::Binary:
    return EvaluateBinary(BinaryKind(term.code), type, operands[0], operands[1], flags);
  case Kind::Compare:
    return EvaluateCompare(Relation(term.code), from, operands[0], operands[1], flags);
  case Kind::Cast: return EvaluateCast(CastKind(term.code), from, type, operands[0], flags);
  case Kind::Resize:
    return CastKind(term.code) == CastKind::SExt ? operands[0].sextOrTrunc(BitsOfNumber(type))
                                                 : operands[0].zextOrTrunc(BitsOfNumber(type));
  case Kind::Negate: return (-NumberOf(type, operands[0])).bitcastToAPInt();
  case Kind::Freeze: return operands[0];
  case Kind::Intrinsic: {
    const auto function = meaning::FindIntrinsic(InfoOf(Builtin(term.code)));
    return function ? function({{operands.data(), operands.size()}, from, type}) : std::nullopt;
  }
  default: return std::nullopt;
  }
}

std::optional<APInt> Terms::Evaluate(const Pattern &term, const Type &type) const {
  const Type &lane = LaneTypeOf(type);
  if (!Is<IntegerType>(lane) && !Is<FloatType>(lane))
    return std::nullopt;
  if (term.operands.empty())
    return EvaluateLeaf(term, lane);
  const Flags flags = FlagsFor(term);
  Result result;
  if (term.kind == Kind::Select) {
    if (const Result condition = Evaluate(term.operands[0], TypeOfOperand(term, 0, type)))
      result = Evaluate(term.operands[condition->isOne() ? 1 : 2], type);
  } else {
    ::llvm::SmallVector<APInt, 3> operands;
    for (size_t i = 0; i < term.operands.size(); ++i) {
      const Type &operandType = TypeOfOperand(term, i, type);
      Result operand = Evaluate(term.operands[i], operandType);
      if (!operand || !IsUsableIn(term, LaneTypeOf(operandType), *operand, flags))
        return std::nullopt;
      operands.push_back(std::move(*operand));
    }
    result = EvaluateOperation(term, lane, operands);
  }
  return result && IsUsable(lane, *result, flags) ? result : std::nullopt;
}

bool Terms::Holds(const std::optional<Pattern> &condition) const {
  Terms oneLane = *this;
  oneLane.isOneLane_ = true;
  // Most conditions fail early, and the rest of such a one need not be looked at.
  return std::ranges::all_of(ConjunctsOf(condition), [&](const Pattern *part) {
    const Result truth =
        oneLane.Fits(*part, BoolType()) ? oneLane.Evaluate(*part, BoolType()) : std::nullopt;
    return truth && truth->isOne();
  });
}

} // namespace jlm::llvm::pattern
