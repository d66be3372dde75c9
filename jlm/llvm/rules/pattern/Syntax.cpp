#include "jlm/llvm/rules/pattern/Syntax.hpp"

#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"

#include <fmt/core.h>

namespace jlm::llvm::pattern {
namespace {

std::string LetterOf(int name) {
  return {std::string_view("xyzwfghpquvtcdekl").at(name)};
}

std::string NameOfOperation(const Pattern &operation) {
  const auto stem = [&] {
    return std::string(IntrinsicStem(InfoOf(Builtin(operation.code)).name));
  };
  switch (operation.kind) {
  case Kind::Binary: return std::string(InfoOf(BinaryKind(operation.code)).name);
  case Kind::Compare: return CompareOperation(Relation(operation.code), BoolType()).debug_string();
  case Kind::Cast: return std::string(InfoOf(CastKind(operation.code)).name);
  case Kind::Resize: return std::string(InfoOf(CastKind(operation.code)).name) + "-or-trunc";
  case Kind::Select: return "select";
  case Kind::Negate: return "fneg";
  case Kind::Freeze: return "freeze";
  case Kind::Intrinsic: return stem();
  case Kind::Checked: return fmt::format("{}[{}]", stem(), operation.literal);
  default: return "gep";
  }
}

std::string DescribeQuestion(const Pattern &question) {
  constexpr std::array Names{
      "width",    "known-zeros", "known-ones",       "umin",         "umax",    "smin", "smax",
      "non-null", "never-nan",   "never-below-zero", "never-poison", "constant"};
  return fmt::format("{}.{}", LetterOf(question.name), Names.at(question.code));
}

void AppendConjuncts(const Pattern &condition, ::llvm::SmallVector<const Pattern *, 4> &parts) {
  if (condition.kind != Kind::Select || condition.operands[2].kind != Kind::Literal ||
      condition.operands[2].literal != 0)
    return parts.push_back(&condition);
  AppendConjuncts(condition.operands[0], parts);
  AppendConjuncts(condition.operands[1], parts);
}

} // namespace

::llvm::SmallVector<const Pattern *, 4> ConjunctsOf(const std::optional<Pattern> &condition) {
  ::llvm::SmallVector<const Pattern *, 4> parts;
  if (condition)
    AppendConjuncts(*condition, parts);
  return parts;
}

bool TakesFloats(BinaryKind kind) {
  return InfoOf(kind).name.starts_with('f');
}

Equations ForEachRelation(Equations (*make)(Relation)) {
  Equations all = ForEach(IntegerRelations, make);
  std::ranges::move(ForEach(FloatRelations, make), std::back_inserter(all));
  return all;
}

bool Accepts(int name, const Type &type) {
  const Type &lane = LaneTypeOf(type);
  if (name == p || name == q)
    return Is<PointerType>(lane);
  if (name == u || name == v || name == t)
    return !type.IsState();
  return name >= k || (name >= f && name <= h) ? Is<FloatType>(lane) : Is<IntegerType>(lane);
}

std::optional<APInt> BitsOfLiteral(const Pattern &literal, const Type &type) {
  const Type &lane = LaneTypeOf(type);
  if (const auto *integer = As<IntegerType>(lane)) {
    if (literal.kind == Kind::Literal)
      return APInt(integer->bits(), literal.literal, /*isSigned=*/true, /*implicitTrunc=*/true);
    if (literal.kind == Kind::SignBit)
      return APInt::getSignMask(integer->bits());
  }
  const auto *floating = As<FloatType>(lane);
  if (!floating || literal.kind != Kind::FloatLiteral)
    return std::nullopt;
  APFloat number(std::bit_cast<double>(literal.literal));
  bool isRounded = false;
  number.convert(floating->semantics(), APFloat::rmNearestTiesToEven, &isRounded);
  return number.bitcastToAPInt();
}

rvsdg::Outline::Head HeadOf(const Pattern &operation) {
  using rvsdg::ClassIdOf;
  switch (operation.kind) {
  case Kind::Binary: return {ClassIdOf<BinaryOperation>(), operation.code};
  case Kind::Compare: return {ClassIdOf<CompareOperation>(), operation.code};
  case Kind::Cast: return {ClassIdOf<CastOperation>(), operation.code};
  case Kind::Select: return {ClassIdOf<SelectOperation>(), 0};
  case Kind::Negate: return {ClassIdOf<NegateOperation>(), 0};
  case Kind::Freeze: return {ClassIdOf<FreezeOperation>(), 0};
  case Kind::Intrinsic: return {ClassIdOf<CallOperation>(), 0};
  case Kind::Checked: return {ClassIdOf<ExtractValueOperation>(), 0};
  default: return {ClassIdOf<GetElementPtrOperation>(), 0};
  }
}

bool Commutes(const Pattern &operation) {
  if (operation.isOrdered)
    return false;
  switch (operation.kind) {
  case Kind::Binary: return InfoOf(BinaryKind(operation.code)).Has(trait::Commutative);
  case Kind::Compare: return Swapped(Relation(operation.code)) == Relation(operation.code);
  case Kind::Intrinsic:
  case Kind::Checked: return InfoOf(Builtin(operation.code)).Has(trait::Commutative);
  default: return false;
  }
}

bool IsPoisonFlag(const Pattern &operation, size_t operand) {
  return operation.kind == Kind::Intrinsic && operand + 1 == operation.operands.size() &&
         InfoOf(Builtin(operation.code)).Has(trait::HasPoisonFlag);
}

bool ChangesType(const Pattern &operation) {
  switch (operation.kind) {
  case Kind::Compare:
  case Kind::Cast:
  case Kind::Resize: return true;
  case Kind::Checked: return operation.literal == 1;
  case Kind::Intrinsic: return InfoOf(Builtin(operation.code)).types == "r0";
  default: return false;
  }
}

bool AnyPart(const Pattern &pattern, const std::function<bool(const Pattern &)> &test) {
  return test(pattern) || std::ranges::any_of(pattern.operands, [&](const Pattern &operand) {
           return AnyPart(operand, test);
         });
}

std::string Describe(const Pattern &pattern) {
  switch (pattern.kind) {
  case Kind::Name: return LetterOf(pattern.name);
  case Kind::Literal: return std::to_string(pattern.literal);
  case Kind::FloatLiteral: return fmt::format("{:#}", std::bit_cast<double>(pattern.literal));
  case Kind::SignBit: return "sign-bit";
  case Kind::Null: return "null";
  case Kind::Poison: return "poison";
  case Kind::Computed: return "computed";
  case Kind::Question: return DescribeQuestion(pattern);
  default: break;
  }
  std::string text = "(" + NameOfOperation(pattern);
  if (pattern.flags != 0)
    text += NegateOperation(BoolType()).DescribeFlags(pattern.flags);
  for (const Pattern &operand : pattern.operands)
    text += " " + Describe(operand);
  return (pattern.name == Pattern::NoName ? "" : LetterOf(pattern.name) + "=") + text + ")";
}

} // namespace jlm::llvm::pattern
