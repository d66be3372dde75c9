#include "tools/check/Term.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Markers.hpp"
#include "jlm/llvm/rules/pattern/Syntax.hpp"
#include "jlm/llvm/rules/pattern/Terms.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::transforms::check {
namespace {

constexpr Flags Wraps = flag::NoSignedWrap | flag::NoUnsignedWrap;
/// The others allow a result that no run could tell from a wrong one.
constexpr Flags FastMath = flag::NoNaNs | flag::NoInfinities | flag::NoSignedZeros;

Flags FlagsAllowedOn(BinaryKind kind) {
  using enum BinaryKind;
  if (kind == Add || kind == Sub || kind == Mul || kind == Shl)
    return Wraps;
  if (kind == UDiv || kind == SDiv || kind == LShr || kind == AShr)
    return flag::Exact;
  if (kind == Or || kind == And || kind == Xor || kind == URem || kind == SRem)
    return kind == Or ? flag::Disjoint : 0;
  return FastMath | (kind == FDiv ? flag::Reciprocal : 0);
}

Flags FlagsAllowedOn(CastKind kind) {
  if (kind == CastKind::ZExt || kind == CastKind::UIToFP)
    return flag::NonNegative;
  return kind == CastKind::Trunc ? Wraps : 0;
}

std::vector<APInt> AwkwardFloats(const ::llvm::fltSemantics &format) {
  std::vector<APFloat> numbers{APFloat::getZero(format), APFloat::getInf(format),
                               APFloat::getLargest(format), APFloat::getSmallest(format),
                               APFloat::getSmallestNormalized(format)};
  for (const char *text : {"1", "2", "3", "0.5", "0.1", "2.5", "1024"})
    numbers.emplace_back(format, text);
  std::vector<APInt> values{APFloat::getQNaN(format).bitcastToAPInt()};
  for (const APFloat &number : numbers)
    values.insert(values.end(), {number.bitcastToAPInt(), (-number).bitcastToAPInt()});
  return values;
}

std::vector<APInt> Integers(uint32_t width) {
  std::vector<APInt> values;
  if (width <= MaxExhaustedWidth) {
    for (uint64_t value = 0; value < 1U << width; ++value)
      values.emplace_back(width, value);
    return values;
  }
  for (const int64_t value : {0, 1, -1, 2, 3, 8, -8, 33, 100, 255, 256})
    values.emplace_back(width, value, /*isSigned=*/true, /*implicitTrunc=*/true);
  values.insert(values.end(), {APInt::getSignedMinValue(width), APInt::getSignedMaxValue(width),
                               APInt::getOneBitSet(width, width - 2), APInt(width, width - 1)});
  return values;
}

using ParameterKey = std::pair<const Type *, size_t>;

void CollectParameters(const Term &term, std::vector<ParameterKey> &parameters) {
  const ParameterKey key{term.type, term.number};
  if (term.kind == Term::Kind::Parameter && !::llvm::is_contained(parameters, key))
    parameters.push_back(key);
  for (const Term &operand : term.operands)
    CollectParameters(operand, parameters);
}

struct Instantiator {
  Region &body;
  const std::vector<ParameterKey> &parameters;
  NamedValues &names;

  Output &Make(const Term &term, Region &region) const {
    if (!term.pattern || term.pattern->name == pattern::Pattern::NoName)
      return MakeAnew(term, region);
    Output *&named = names[term.pattern->name];
    named = named ? named : &MakeAnew(term, region);
    return *named;
  }

  Output &MakeAnew(const Term &term, Region &region) const {
    if (term.kind == Term::Kind::Number)
      return CreateSplat(region, *term.type, term.bits);
    if (term.kind == Term::Kind::Parameter) {
      const auto position = std::ranges::find(parameters, ParameterKey{term.type, term.number});
      return RouteTo(region, body.argument(position - parameters.begin()));
    }
    if (term.kind == Term::Kind::Gamma) {
      auto &gamma =
          rvsdg::GammaNode::Create(Make(term.operands[0], region), rvsdg::Selector::IfElse());
      return gamma.AddExit(
          Outputs{&Make(term.operands[1], gamma.arm(0)), &Make(term.operands[2], gamma.arm(1))});
    }

    Outputs operands;
    for (const Term &operand : term.operands)
      operands.push_back(&Make(operand, region));
    if (term.kind == Term::Kind::Pattern)
      return CreateOperation(*term.pattern, *term.type, operands, term.flags);
    if (term.kind == Term::Kind::Intrinsic)
      return CreateIntrinsic(*FindBuiltin("llvm." + term.name), operands);
    SimpleNode &node = SimpleNode::Create(
        region, static_cast<const rvsdg::SimpleOperation &>(*term.operation), operands);
    node.annotations.flags = term.flags;
    return node.output(0);
  }
};

} // namespace

bool AnyPart(const Term &term, const std::function<bool(const Term &)> &test) {
  return test(term) || std::ranges::any_of(term.operands, [&](const Term &operand) {
           return AnyPart(operand, test);
         });
}

Flags FlagsAllowedOn(const Term &term) {
  using rvsdg::ClassIdOf;
  const auto [id, variant] =
      term.kind == Term::Kind::Pattern
          ? HeadOf(*term.pattern)
          : rvsdg::Outline::Head(
                term.operation->class_id(),
                static_cast<const rvsdg::SimpleOperation &>(*term.operation).variant());
  if (id == ClassIdOf<BinaryOperation>())
    return FlagsAllowedOn(BinaryKind(variant));
  if (id == ClassIdOf<CastOperation>())
    return FlagsAllowedOn(CastKind(variant));
  if (id == ClassIdOf<CompareOperation>())
    return IsOnFloats(Relation(variant)) ? flag::NoNaNs | flag::NoInfinities : flag::SameSign;
  if (id == ClassIdOf<GetElementPtrOperation>())
    return Wraps | flag::InBounds;
  const bool passesNumberOn =
      id == ClassIdOf<NegateOperation>() || id == ClassIdOf<SelectOperation>() ||
      id == ClassIdOf<PhiFlagsOperation>() || id == ClassIdOf<CallOperation>();
  return passesNumberOn && Is<FloatType>(LaneTypeOf(*term.type)) ? FastMath : 0;
}

Flags SomeOf(Flags allowed, Choices &choices) {
  Flags flags = 0;
  for (Flags rest = allowed; rest != 0; rest &= rest - 1)
    flags |= choices.Below(2) == 0 ? 0 : rest & -rest;
  return flags & flag::InBounds ? flags | flag::NoSignedWrap : flags;
}

Term Term::Of(const rvsdg::SimpleOperation &operation, std::vector<Term> operands,
              Choices &choices) {
  Term term{Kind::Operation, operation.result(0).get(), std::move(operands), operation.copy()};
  term.flags = SomeOf(FlagsAllowedOn(term), choices);
  return term;
}

Term Term::Constant(const rvsdg::SimpleOperation &operation) {
  return {Kind::Operation, operation.result(0).get(), {}, operation.copy()};
}

Term Term::AnyConstant(const Type &type, Choices &choices) {
  const std::vector<APInt> &values = ValuesToTry(type);
  return Number(type, values[choices.Below(values.size())]);
}

const std::vector<APInt> &ValuesToTry(const Type &type) {
  static thread_local std::unordered_map<const Type *, std::vector<APInt>> known;
  std::vector<APInt> &values = known[&type];
  if (values.empty())
    values = Is<FloatType>(type) ? AwkwardFloats(As<FloatType>(type)->semantics())
                                 : Integers(As<IntegerType>(type)->bits());
  return values;
}

Symbol &Instantiate(const Term &term, Module &module, NamedValues *names) {
  std::vector<ParameterKey> parameters;
  CollectParameters(term, parameters);
  Types types;
  for (const auto &[type, number] : parameters)
    types.push_back(type->shared());

  Symbol &function =
      module.AddSymbol({Symbol::Kind::Function, "case" + std::to_string(module.symbols().size()),
                        FunctionType::Create(term.type->shared(), types)});
  rvsdg::LambdaNode &lambda = module.DefineFunction(function);
  NamedValues unwanted;
  Output &result =
      Instantiator{lambda.body(), parameters, names ? *names : unwanted}.Make(term, lambda.body());
  lambda.SetResults(Outputs{&result, &EntryIOState(lambda), &EntryMemoryState(lambda)});
  return function;
}

} // namespace jlm::transforms::check
