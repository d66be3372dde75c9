#include "tools/driver/check/Cases.hpp"

namespace jlm::transforms::check {
namespace {

using pattern::Pattern;

size_t NumConstantsIn(const Pattern &pattern) {
  size_t count = pattern.kind == Pattern::Kind::Name && pattern.name >= pattern::c ? 1 : 0;
  for (const Pattern &operand : pattern.operands)
    count += NumConstantsIn(operand);
  return count;
}

class Instancer {
public:
  Instancer(Choices &choices, uint32_t maxWidth, bool variesBits)
      : choices_(choices), maxWidth_(maxWidth), variesBits_(variesBits) {}

  uint32_t WidthBetween(uint32_t least, uint32_t most) {
    return least + choices_.Below(most - least + 1);
  }

  std::optional<Term> Make(const Pattern &pattern, uint32_t width) {
    const Type &type = *IntegerType::Create(width);
    switch (pattern.kind) {
    case Pattern::Kind::Name: return MakeName(pattern.name, type);
    case Pattern::Kind::Literal:
      return Term::Constant(
          IntegerConstantOperation(type, APInt(width, pattern.literal, true, true)));
    case Pattern::Kind::Binary:
      return Apply(pattern, BinaryOperation(static_cast<BinaryKind>(pattern.code), type));
    case Pattern::Kind::Select: return Apply(pattern, SelectOperation(BoolType(), type));
    case Pattern::Kind::Compare:
      if (width != 1)
        return std::nullopt;
      return Apply(pattern, CompareOperation(static_cast<Relation>(pattern.code),
                                             *IntegerType::Create(WidthBetween(1, maxWidth_))));
    case Pattern::Kind::Cast: return MakeCast(pattern, width);
    default: return std::nullopt;
    }
  }

private:
  std::optional<Term> Apply(const Pattern &pattern, const rvsdg::SimpleOperation &operation) {
    std::vector<Term> operands;
    for (const Pattern &operand : pattern.operands) {
      auto term = Make(operand, As<IntegerType>(*operation.argument(operands.size()))->bits());
      if (!term)
        return std::nullopt;
      operands.push_back(std::move(*term));
    }
    return Term::Of(operation, std::move(operands), choices_, pattern.flags);
  }

  std::optional<Term> MakeCast(const Pattern &pattern, uint32_t width) {
    const auto kind = static_cast<CastKind>(pattern.code);
    const bool narrows = kind == CastKind::Trunc;
    if (!ResizesInteger(kind) || width == (narrows ? maxWidth_ : 1))
      return std::nullopt;
    const uint32_t from = narrows ? WidthBetween(width + 1, maxWidth_) : WidthBetween(1, width - 1);
    return Apply(pattern,
                 CastOperation(kind, *IntegerType::Create(from), *IntegerType::Create(width)));
  }

  std::optional<Term> MakeName(int name, const Type &type) {
    std::optional<Term> &term = names_[name];
    if (!term)
      term = name >= pattern::c ? Term::AnyConstant(type, choices_) : MakeVariable(name, type);
    return term->type == &type ? term : std::nullopt;
  }

  /// A condition may ask what is known of a variable, so `x` also comes with some bits fixed.
  Term MakeVariable(size_t name, const Type &type) {
    Term parameter{.kind = Term::Kind::Parameter, .type = &type, .number = name};
    const uint64_t form = variesBits_ && name == pattern::x ? choices_.Below(3) : 0;
    if (form == 0)
      return parameter;
    Term masked =
        Term::Constant(BinaryOperation(form == 1 ? BinaryKind::And : BinaryKind::Or, type));
    masked.operands = {parameter, Term::AnyConstant(type, choices_)};
    return masked;
  }

  Choices &choices_;
  uint32_t maxWidth_;
  bool variesBits_;
  std::map<int, std::optional<Term>> names_;
};

} // namespace

std::optional<Term> InstanceOf(const pattern::IdentityRewrite &identity, Choices &choices,
                               uint32_t maxWidth) {
  // With two constants there would be too many; the programs vary those.
  Instancer instancer(choices, maxWidth,
                      identity.condition && NumConstantsIn(identity.equation->from) <= 1);
  return instancer.Make(identity.equation->from, instancer.WidthBetween(1, maxWidth));
}

} // namespace jlm::transforms::check
