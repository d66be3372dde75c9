#include "transforms/vectorize/Chains.hpp"

#include "rvsdg/Routing.hpp"

namespace jlm::transforms::vectors {
namespace {

using rvsdg::GammaNode;

/// The ways through selects and gammas multiply.
constexpr size_t MaxWays = 32;

bool IsChoice(const Output &value) {
  return Is<SelectOperation>(value.node()) || Is<GammaNode>(value.node());
}

bool Resizes(const Output *value) {
  const auto operation = LaneOperation::Of(value->node());
  return operation == CastKind::Trunc || operation == CastKind::ZExt;
}

/// Finds the updates of one value.
class UpdateFinder {
public:
  UpdateFinder(const LoopBody &body, const Carried &value, const ValueSet &dependents)
      : body_(body), pre_(*value.pre), dependents_(dependents) {}

  bool Follow(Output &value, const std::vector<Condition> &conditions) {
    if (++numWays_ > MaxWays)
      return false;
    if (&value == &pre_)
      return true;
    if (!dependents_.contains(&value) || !IsChoice(value)) {
      updates.push_back({conditions, &value});
      return true;
    }
    const Outputs sources = body_.SourcesOf(value);
    const auto *gamma = As<GammaNode>(value.node());
    for (size_t arm = 0; arm + 1 < sources.size(); ++arm) {
      std::vector<Condition> further = conditions;
      Add(gamma ? body_.ConditionOf(gamma->arm(arm)) : Condition::That(*sources[0], arm == 0),
          further);
      if (!Follow(*sources[1 + arm], further))
        return false;
    }
    return true;
  }

  std::vector<Update> updates;

private:
  /// Takes `a && b` apart.
  void Add(const Condition &condition, std::vector<Condition> &conditions) const {
    Output &predicate = *condition.predicate;
    const Node *node = predicate.node();
    const APInt *otherwise =
        As<SelectOperation>(node) ? IntegerValueOf(SelectOperation::IfFalse(*node)) : nullptr;
    const bool isBoth = AsBinary(predicate, BinaryKind::And) || (otherwise && otherwise->isZero());
    if (!isBoth || condition != Condition::That(predicate, true) ||
        !dependents_.contains(&predicate)) {
      conditions.push_back(condition);
      return;
    }
    for (const size_t operand : {0, 1})
      conditions.push_back(Condition::That(body_.Resolve(node->operand(operand)), true));
  }

  const LoopBody &body_;
  Output &pre_;
  const ValueSet &dependents_;
  size_t numWays_ = 0;
};

/// What holds between a candidate and the value, if a condition is such a comparison.
std::optional<Relation> RelationIn(const LoopBody &body, const Condition &condition,
                                   Output &candidate, const Output &pre) {
  const auto test = ComparisonFor(*condition.predicate, *condition.selector, condition.arm);
  if (!test)
    return std::nullopt;
  const auto about =
      Comparison{test->relation, &body.Resolve(*test->left), &body.Resolve(*test->right)}.About(
          pre);
  if (!about || about->right != &candidate)
    return std::nullopt;
  const Relation relation = Swapped(about->relation);
  const unsigned outcomes = OutcomesOf(relation);
  if (!(outcomes & outcome::Less) == !(outcomes & outcome::Greater))
    return std::nullopt;
  if (!(outcomes & outcome::Unordered))
    return relation;
  // A NaN that is taken starts the search anew.
  return FlagsOf(*condition.predicate) & flag::NoNaNs
             ? std::optional(static_cast<Relation>(outcomes & ~outcome::Unordered))
             : std::nullopt;
}

} // namespace

std::optional<Combiner> CombinerOf(const LoopBody &body, const Carried &value,
                                   const ValueSet &dependents) {
  std::optional<Combiner> combiner;
  const auto isLink = [&](Output *source) { return dependents.contains(source); };
  const auto continuesChain = [&](Output *link) {
    const Outputs sources = body.SourcesOf(*link);
    if (Resizes(link))
      return true;
    if (IsChoice(*link))
      return !isLink(sources[0]) && std::ranges::all_of(std::span(sources).subspan(1), isLink);
    if (!Is<SimpleNode>(link->node()))
      return std::ranges::all_of(sources, isLink);
    const auto own =
        Combiner::AppliedBy(link->node(), std::ranges::find_if(sources, isLink) - sources.begin());
    const auto earlier = std::exchange(combiner, own);
    return own && LaneOperation::Of(link->node()) && (!earlier || earlier == own) &&
           std::ranges::count_if(sources, isLink) == 1;
  };
  if (!isLink(value.post) || !std::ranges::all_of(dependents, continuesChain) || !combiner)
    return std::nullopt;
  // A `bool` is a byte between iterations. Its bits stay apart under these two operations, and lose
  // the same ones in all lanes if no iteration skips a cast.
  const bool keepsBitsApart =
      (combiner->kind() == BinaryKind::And || combiner->kind() == BinaryKind::Or) &&
      std::ranges::all_of(dependents, [&](Output *link) {
        return link == value.pre || (Is<SimpleNode>(link->node()) && !IsChoice(*link));
      });
  return keepsBitsApart || std::ranges::none_of(dependents, Resizes) ? combiner : std::nullopt;
}

std::optional<std::vector<Update>> UpdatesOf(const LoopBody &body, const Carried &value,
                                             const ValueSet &dependents) {
  UpdateFinder finder(body, value, dependents);
  return finder.Follow(*value.post, {}) ? std::optional(std::move(finder.updates)) : std::nullopt;
}

std::optional<Extremum> Extremum::Of(const LoopBody &body, const Carried &value, Update update,
                                     const Update *others, const ValueSet &dependents) {
  const auto isDependent = [&](const Condition &c) { return dependents.contains(c.predicate); };
  // `m = min(m, x)` leaves the comparison to the values that go with it.
  std::optional<LaneOperation> keeper;
  if (dependents.contains(update.value)) {
    keeper = LaneOperation::Of(update.value->node());
    const Outputs sources = body.SourcesOf(*update.value);
    if (!keeper || !others || sources.size() != 2 || !::llvm::is_contained(sources, value.pre))
      return std::nullopt;
    update.value = sources[sources[0] == value.pre ? 1 : 0];
    std::ranges::copy_if(others->conditions, std::back_inserter(update.conditions), isDependent);
  }
  if (dependents.contains(update.value) ||
      std::ranges::count_if(update.conditions, isDependent) != 1 ||
      (others && !std::ranges::is_permutation(update.conditions, others->conditions)))
    return std::nullopt;
  const auto relation = RelationIn(body, *std::ranges::find_if(update.conditions, isDependent),
                                   *update.value, *value.pre);
  if (!relation || Is<PointerType>(value.pre->type()) ||
      (keeper && (IsOnFloats(*relation) || keeper != LaneOperation(ExtremumKeeping(*relation)))))
    return std::nullopt;
  return Extremum{std::move(update), *relation};
}

Outputs InOrderChain(const LoopBody &body, const Carried &value) {
  // Integers that are no reduction take too little work for vectors to help.
  const size_t maxSteps = Is<FloatType>(value.pre->type()) ? 8 : 1;
  const ValueSet dependents = body.Dependents(*value.pre);
  const auto isDependent = [&](Output *source) { return dependents.contains(source); };
  Outputs chain;
  for (Output *step = value.post; step != value.pre;) {
    const auto operation = LaneOperation::Of(step->node());
    if (!operation || operation->MayTrap() || chain.size() == maxSteps ||
        &step->type() != &value.pre->type())
      return {};
    const Outputs sources = body.SourcesOf(*step);
    if (std::ranges::count_if(sources, isDependent) != 1)
      return {};
    chain.insert(chain.begin(), step);
    step = *std::ranges::find_if(sources, isDependent);
  }
  return chain;
}

} // namespace jlm::transforms::vectors
