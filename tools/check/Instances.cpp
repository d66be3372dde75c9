#include "tools/check/Instances.hpp"

#include "jlm/llvm/ir/operators/IntegerIntrinsics.hpp"
#include "jlm/llvm/rules/pattern/Syntax.hpp"
#include "jlm/llvm/rules/pattern/Terms.hpp"

namespace jlm::transforms::check {
namespace {

using pattern::Kind;
using pattern::Pattern;

const std::vector<const Type *> &CheckedTypes() {
  static const auto all = [] {
    std::vector<const Type *> types;
    types.reserve(CheckedWidths.size() + CheckedFormats.size());
    for (const uint32_t width : CheckedWidths)
      types.push_back(IntegerType::Create(width).get());
    for (const FloatFormat format : CheckedFormats)
      types.push_back(FloatType::Create(format).get());
    types.push_back(PointerTypeIn(0).get());
    return types;
  }();
  return all;
}

/// Gives the parts of a pattern types from the root down, and fails where they do not fit.
class Typer {
public:
  Typer(const Pattern &root, Choices &choices, const Region &region)
      : choices_(choices), region_(region) {
    AnyPart(root, [&](const Pattern &part) {
      if (!part.operands.empty() && part.name != Pattern::NoName)
        definitions_.emplace(part.name, &part);
      return false;
    });
  }

  const Type &AnyType() { return *CheckedTypes()[choices_.Below(CheckedTypes().size())]; }

  std::optional<Term> Make(const Pattern &pattern, const Type &type) {
    if (pattern.name != Pattern::NoName)
      return MakeName(pattern, type);
    if (!pattern.operands.empty())
      return MakeOperation(pattern, type);
    if (pattern.kind == Kind::Poison)
      return Term::Constant(rvsdg::PoisonOperation(type));
    if (pattern.kind == Kind::Null && Is<PointerType>(type))
      return Term::Constant(ZeroOperation(type));
    const auto bits = BitsOfLiteral(pattern, type);
    return bits ? std::optional(Term::Number(type, *bits)) : std::nullopt;
  }

private:
  std::optional<Term> MakeName(const Pattern &pattern, const Type &type) {
    std::optional<Term> &term = names_[pattern.name];
    if (!term && pattern::Accepts(pattern.name, type)) {
      const auto definition = definitions_.find(pattern.name);
      term = definition != definitions_.end() ? MakeOperation(*definition->second, type)
                                              : Term{.kind = Term::Kind::Parameter,
                                                     .type = &type,
                                                     .number = static_cast<size_t>(pattern.name),
                                                     .pattern = &pattern};
    }
    return term && term->type == &type ? term : std::nullopt;
  }

  std::optional<Term> MakeOperation(const Pattern &pattern, const Type &type) {
    const Type &first = ChangesType(pattern) ? AnyType() : type;
    if (!OperationFits(pattern, pattern.kind == Kind::Select ? BoolType() : first, type, region_) ||
        (pattern.kind == Kind::Cast && &first == &type))
      return std::nullopt;
    Term term{
        .kind = Term::Kind::Pattern, .type = &type, .flags = pattern.flags, .pattern = &pattern};
    for (size_t i = 0; i < pattern.operands.size(); ++i) {
      const bool isTruth = IsPoisonFlag(pattern, i) || (pattern.kind == Kind::Select && i == 0);
      const Type &offset = *IntegerType::Create(LayoutOf(region_).IndexBits(0));
      auto operand = Make(pattern.operands[i], isTruth                              ? BoolType()
                                               : pattern.kind == Kind::Gep && i > 0 ? offset
                                                                                    : first);
      if (!operand)
        return std::nullopt;
      term.operands.push_back(std::move(*operand));
    }
    return term;
  }

  Choices &choices_;
  const Region &region_;
  std::map<int, const Pattern *> definitions_;
  std::map<int, std::optional<Term>> names_;
};

bool IsConstantName(const Term &term) {
  return term.kind == Term::Kind::Parameter &&
         pattern::IsConstantName(static_cast<int>(term.number));
}

} // namespace

std::vector<Term> InstancesOf(const Pattern &pattern) {
  const Module module;
  std::multimap<size_t, Term> byRank;
  Choices choices;
  do {
    Typer typer(pattern, choices, module.root());
    if (auto term = typer.Make(pattern, typer.AnyType()))
      byRank.emplace(RankOf(WidestTypeIn(*term)), std::move(*term));
  } while (choices.Advance());
  std::vector<Term> instances;
  for (auto &[rank, term] : byRank)
    instances.push_back(std::move(term));
  return instances;
}

size_t RankOf(const Type &type) {
  return std::ranges::find(CheckedTypes(), &type) - CheckedTypes().begin();
}

const Type &WidestTypeIn(const Term &term) {
  const Type *widest = &BoolType();
  AnyPart(term, [&](const Term &part) {
    // A pointer is as hard for the solver as the integer that it is made of.
    const Type *type =
        Is<PointerType>(*part.type) ? IntegerType::Create(CheckedWidths.back()).get() : part.type;
    widest = RankOf(*type) > RankOf(*widest) ? type : widest;
    return false;
  });
  return *widest;
}

Term WithFlags(Term instance, Choices &choices, const std::function<Flags(const Term &)> &varied) {
  if (instance.kind == Term::Kind::Pattern)
    instance.flags |= SomeOf(varied(instance) & FlagsAllowedOn(instance) & ~instance.flags &
                                 ~instance.pattern->excludedFlags,
                             choices);
  for (Term &operand : instance.operands)
    operand = WithFlags(std::move(operand), choices, varied);
  return instance;
}

std::map<size_t, const Type *> ConstantsIn(const Term &instance) {
  std::map<size_t, const Type *> constants;
  AnyPart(instance, [&](const Term &part) {
    if (IsConstantName(part))
      constants.emplace(part.number, part.type);
    return false;
  });
  return constants;
}

Term WithConstants(Term instance, const Constants &constants) {
  // No type is as large as most numbers are.
  constexpr uint64_t MaxStride = 4095;
  if (IsConstantName(instance))
    return Term::Number(*instance.type, constants.at(instance.number));
  for (Term &operand : instance.operands)
    operand = WithConstants(std::move(operand), constants);
  if (instance.kind == Term::Kind::Pattern && instance.pattern->kind == Kind::Gep)
    instance.operands[2].bits &= MaxStride;
  return instance;
}

std::vector<APInt> ConstantsToTry(const Type &type) {
  constexpr uint32_t MaxExhausted = 8;
  const uint32_t width = BitsOfNumber(type);
  if (Is<FloatType>(type))
    return ValuesToTry(type);
  std::vector<APInt> values;
  const uint64_t numSmall = uint64_t{1} << std::min(width, MaxExhausted);
  values.reserve(numSmall);
  for (uint64_t value = 0; value < numSmall; ++value)
    values.emplace_back(width, value);
  for (uint32_t bit = MaxExhausted; bit < width; ++bit) {
    const APInt power = APInt::getOneBitSet(width, bit);
    values.insert(values.end(), {power - 1, power, power + 1, -power, -power.lshr(MaxExhausted)});
  }
  for (uint64_t round = 1000; width > MaxExhausted && ::llvm::isUIntN(std::min(width, 40U), round);
       round *= 10)
    values.emplace_back(width, round);
  return values;
}

std::optional<Term> OnVectors(Term instance) {
  if (Is<PointerType>(*instance.type) || instance.kind == Term::Kind::Operation)
    return std::nullopt;
  instance.type = VectorType::Create(instance.type->shared(), 2).get();
  for (size_t i = 0; i < instance.operands.size(); ++i) {
    auto operand =
        IsPoisonFlag(*instance.pattern, i) ? instance.operands[i] : OnVectors(instance.operands[i]);
    if (!operand)
      return std::nullopt;
    instance.operands[i] = std::move(*operand);
  }
  return instance;
}

} // namespace jlm::transforms::check
