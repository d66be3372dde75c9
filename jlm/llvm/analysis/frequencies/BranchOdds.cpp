#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/Module.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

/// The odds that LLVM's code generator assumes for such comparisons too.
constexpr double Unlikely = 0.6;
constexpr double Likely = 1 / Unlikely;
constexpr double NaN = 1e-6;
constexpr double PredictableOdds = 99;

/// How often the comparison holds, for each time that it does not.
double OddsOf(const CompareOperation &compare, const Node &node) {
  using enum Relation;
  const Relation relation = compare.relation();
  if (compare.IsFloatingPoint()) {
    if (relation == FUno || relation == FOrd)
      return relation == FUno ? NaN : 1 / NaN;
    return relation == FOeq ? Unlikely : relation == FUne ? Likely : 1;
  }
  const APInt *bound = IntegerValueOf(CompareOperation::Right(node));
  if (!Is<PointerType>(CompareOperation::Left(node).type()) &&
      !(bound && (bound->isZero() || bound->isAllOnes() || (bound->isOne() && relation == Slt))))
    return 1;
  // The test of a flag may go either way.
  if (bound && AsBinary(TraceOrigin(CompareOperation::Left(node)), BinaryKind::And))
    return 1;
  if (relation == Eq || relation == Ne)
    return relation == Eq ? Unlikely : Likely;
  if (bound && (relation == Slt || relation == Sgt))
    return relation == Slt ? Unlikely : Likely;
  return 1;
}

} // namespace

Odds StatedOdds(const Node &branch, const Input &predicate, const rvsdg::Selector &selector) {
  const auto *stated = MetadataOf<BranchWeights>(branch.annotations);
  if (!stated)
    return {};
  const std::vector<uint32_t> &weights = stated->weights;
  // A switch has its default first.
  const size_t first = &predicate.type() == &BoolType() ? 0 : 1;
  if (weights.size() != first + selector.cases().size() ||
      std::ranges::all_of(weights, std::logical_not()))
    return {};
  Odds odds(selector.NumArms());
  if (first > 0)
    odds[selector.FallbackArm()] = weights[0];
  for (size_t i = first; i < weights.size(); ++i)
    odds[selector.cases()[i - first].second] += weights[i];
  return odds;
}

Odds GuessedOdds(const Input &predicate, const rvsdg::Selector &selector) {
  Odds odds(selector.NumArms());
  const Node *source = TraceOrigin(predicate.origin()).node();
  const auto *compare = As<CompareOperation>(source);
  for (const auto &[value, arm] : selector.cases())
    odds[arm] += compare && value == 1 ? OddsOf(*compare, *source) : 1;
  if (const auto arm = selector.default_arm())
    odds[*arm] += 1;
  return odds;
}

bool IsPredictable(const rvsdg::GammaNode &gamma) {
  const Odds odds = StatedOdds(gamma, gamma.predicate(), gamma.selector());
  return odds.size() == 2 && std::ranges::max(odds) > std::ranges::min(odds) * PredictableOdds;
}

} // namespace jlm::llvm
