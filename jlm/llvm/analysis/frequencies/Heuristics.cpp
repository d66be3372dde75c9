#include "jlm/llvm/analysis/frequencies/Heuristics.hpp"

#include "jlm/llvm/analysis/values/Conditions.hpp"
#include "jlm/llvm/ir/Module.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using rvsdg::GammaNode;

// The odds are fitted to the profiles of the corpus: see docs/profiles.md.
constexpr Heuristic NullPointer{"null-pointer", 0.53};
constexpr Heuristic EqualPointers{"equal-pointers", 0.4};
constexpr Heuristic Zero{"zero", 0.65};
constexpr Heuristic EqualToConstant{"equal-to-constant", 0.37};
constexpr Heuristic EqualNumbers{"equal-numbers", 0.58};
constexpr Heuristic Negative{"negative", 0.3};
constexpr Heuristic Positive{"positive", 1.7};
constexpr Heuristic BelowConstant{"below-constant", 1.4};
constexpr Heuristic BelowVariable{"below-variable", 1.55};
constexpr Heuristic FlagIsSet{"flag-is-set", 0.42};
constexpr Heuristic CallGaveZero{"call-gave-zero", 0.63};
constexpr Heuristic EqualFloats{"equal-floats", 0.6};
constexpr Heuristic NotANumber{"not-a-number", 1e-06};
constexpr Heuristic HasCall{"has-call", 0.47};
constexpr Heuristic PassesText{"passes-text", 0.56};
constexpr Heuristic HasLoop{"has-loop", 1.37};
constexpr Heuristic HasBranch{"has-branch", 1.3};
constexpr Heuristic GivesNegative{"gives-negative", 0.52};
constexpr Heuristic GivesNull{"gives-null", 0.8};
constexpr Heuristic GivesNumber{"gives-number", 0.47};

const Heuristic *ForEquality(const Comparison &test) {
  const APInt *constant = IntegerValueOf(*test.right);
  if (Is<PointerType>(test.left->type()))
    return Is<ZeroOperation>(test.right->node()) ? &NullPointer : &EqualPointers;
  if (!constant)
    return &EqualNumbers;
  if (constant->isAllOnes())
    return &Negative;
  if (!constant->isZero())
    return &EqualToConstant;
  if (AsBinary(*test.left, BinaryKind::And))
    return nullptr;
  return Is<CallOperation>(test.left->node()) ? &CallGaveZero : &Zero;
}

/// The one that speaks of an arm in which the comparison holds, or null.
const Heuristic *ForCondition(const Comparison &test) {
  using enum Relation;
  const APInt *constant = IntegerValueOf(*test.right);
  switch (test.relation) {
  case FUno: return &NotANumber;
  case FOeq: return &EqualFloats;
  case Eq: return ForEquality(test);
  case Ne:
    return constant && constant->isZero() && AsBinary(*test.left, BinaryKind::And) ? &FlagIsSet
                                                                                   : nullptr;
  case Sgt: return constant && constant->isZero() ? &Positive : nullptr;
  case Slt:
  case Ult:
    if (!constant)
      return &BelowVariable;
    return constant->isZero() ? &Negative : constant->isOne() ? nullptr : &BelowConstant;
  default: return nullptr;
  }
}

bool IsText(const Input &argument) {
  const Symbol *global = SymbolOf(argument.origin());
  const auto *array = global && global->isConstant ? As<ArrayType>(*global->valueType) : nullptr;
  return array && &array->element() == IntegerType::Create(8).get();
}

using Heuristics = ::llvm::SmallVector<const Heuristic *, 8>;

/// Those that speak of an arm with such contents, unless the other arm has them too.
Heuristics ForContents(const Region &arm) {
  Heuristics found;
  const auto addIf = [&](bool holds, const Heuristic &heuristic) {
    if (holds && !::llvm::is_contained(found, &heuristic))
      found.push_back(&heuristic);
  };
  for (Node &node : arm.nodes()) {
    if (CallsFunction(&node)) {
      addIf(true, HasCall);
      addIf(std::ranges::any_of(CallOperation::Arguments(node), IsText), PassesText);
    }
    addIf(Is<rvsdg::ThetaNode>(&node), HasLoop);
    addIf(Is<GammaNode>(&node), HasBranch);
  }
  for (const Input &result : arm.results()) {
    const APInt *number = IntegerValueOf(result.origin());
    if (number && number->getBitWidth() > 1)
      addIf(true, number->isNegative() ? GivesNegative : GivesNumber);
    addIf(Is<PointerType>(result.type()) && Is<ZeroOperation>(result.origin().node()), GivesNull);
  }
  return found;
}

} // namespace

::llvm::SmallVector<Vote> VotesOn(const GammaNode &gamma) {
  ::llvm::SmallVector<Vote> votes;
  if (gamma.arms().size() != 2 || &gamma.predicate().type() != &BoolType())
    return votes;
  const std::array contents{ForContents(gamma.arm(0)), ForContents(gamma.arm(1))};
  for (const size_t arm : {0, 1}) {
    const auto condition = ConditionOf(gamma.arm(arm));
    if (const Heuristic *heuristic = condition ? ForCondition(*condition) : nullptr)
      votes.push_back({heuristic, arm});
    for (const Heuristic *heuristic : contents[arm]) {
      if (!::llvm::is_contained(contents[1 - arm], heuristic))
        votes.push_back({heuristic, arm});
    }
  }
  return votes;
}

Odds GuessedOdds(const GammaNode &gamma) {
  Odds odds(gamma.arms().size());
  for (const auto &[value, arm] : gamma.selector().cases())
    odds[arm] += 1;
  if (const auto arm = gamma.selector().default_arm())
    odds[*arm] += 1;
  for (const auto &[heuristic, arm] : VotesOn(gamma))
    odds[arm] *= heuristic->odds;
  return odds;
}

} // namespace jlm::llvm
