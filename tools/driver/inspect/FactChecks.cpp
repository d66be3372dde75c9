#include "tools/driver/inspect/FactChecks.hpp"

#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/analysis/loops/Recurrence.hpp"
#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/analysis/values/FloatFacts.hpp"
#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/analysis/values/PointerFacts.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Traversal.hpp"

#include <fmt/core.h>

namespace jlm::driver {
namespace {

using namespace jlm::llvm;
using rvsdg::Reference;
using rvsdg::ThetaNode;
using enum BinaryKind;

/// An access is compared with so many before it.
constexpr size_t MaxEarlierAccesses = 6;
constexpr size_t MaxTripsCounted = 4096;

/// What is to hold, and how to make the node that tells.
struct Condition {
  std::string text;
  std::function<Output &()> make;
};

const Type &Word() {
  return *IntegerType::Create(64);
}

Output &Number(Region &region, uint64_t number) {
  return IntegerConstantOperation::Create(region, APInt(64, number));
}

/// Whether the first access does not begin within the second.
Output &StartsOutside(const Node &first, const Node &second, Region &region) {
  const auto bitsOf = [&](const Node &access) -> Output & {
    return CastOperation::Create(CastKind::PtrToInt, RouteTo(region, access.operand(0)), Word());
  };
  Output &start = bitsOf(first);
  return CompareOperation::Create(Relation::Uge,
                                  BinaryOperation::Create(Sub, start, bitsOf(second)),
                                  Number(region, LocationOf(second).size.value_or(1)));
}

bool AreSaidToBeApart(const Node &a, const Node &b) {
  if (Is<StoreNonVolatileOperation>(&a))
    return !AliasQuery(b).MayBeReplacedBy(a);
  return Is<StoreNonVolatileOperation>(&b) && !AliasQuery(a).MayBeReplacedBy(b);
}

/// After such a node, another object may lie where one did before.
bool MayEndLife(Node &node) {
  const auto *structural = As<rvsdg::StructuralNode>(&node);
  if (!structural)
    return Is<LifetimeOperation>(&node) || Footprint::Of(node).MayFree();
  return std::ranges::any_of(structural->subregions(),
                             [](const Region &inner) { return AnyNode(inner, MayEndLife); });
}

/// Asks all questions before it changes anything, since new users would change the answers.
class Collector {
public:
  void Visit(Region &region, ThetaNode *loop, std::vector<const Node *> accesses) {
    if (loop && &region == &loop->body())
      AddRecurrences(region.arguments(), *loop);
    for (Node *node : TopDown(region)) {
      auto *theta = As<ThetaNode>(node);
      const bool endsLife = MayEndLife(*node);
      if (theta) {
        AddTripCount(*theta);
        Visit(theta->body(), theta, endsLife ? std::vector<const Node *>() : accesses);
      } else if (auto *gamma = As<rvsdg::GammaNode>(node)) {
        for (Region &arm : gamma->arms())
          Visit(arm, loop, accesses);
      } else if (IsPlainLoadOrStore(node)) {
        AddAccess(*node, accesses);
      }
      if (endsLife)
        accesses.clear();
      if (loop)
        AddRecurrences(node->outputs(), *loop);
    }
  }

  const std::vector<Condition> &conditions() const { return conditions_; }

private:
  /// A new loop value that counts the iterations from 0.
  rvsdg::LoopValue IterationOf(ThetaNode &theta) {
    const auto [known, isNew] = counters_.try_emplace(&theta, theta.NumLoopValues());
    if (isNew) {
      const rvsdg::LoopValue counter = theta.AddLoopValue(Number(theta.region(), 0));
      counter.post.SetOrigin(BinaryOperation::Create(Add, counter.pre, Number(theta.body(), 1)));
    }
    return theta.loop_value(known->second);
  }

  void AddTripCount(ThetaNode &theta) {
    const auto add = [&](std::string text, Relation relation,
                         const std::function<Output &()> &bound) {
      conditions_.push_back({std::move(text), [=, this, &theta]() -> Output & {
                               Output &trips = IterationOf(theta).output;
                               return CompareOperation::Create(relation, trips, bound());
                             }});
    };
    if (const auto most = CountedLoop::MostTrips(theta, MaxTripsCounted))
      add(fmt::format("the loop runs at most {} times", *most), Relation::Ule,
          [&theta, most]() -> Output & { return Number(theta.region(), *most); });
    const auto counted = CountedLoop::Of(theta);
    if (!counted || !counted->HasKnownCount())
      return;
    add("the loop runs as often as was computed before it", Relation::Eq,
        [counted]() -> Output & { return counted->MakeTripCount(Word()); });
    if (const auto trips = counted->ConstantTripCount())
      add(fmt::format("the loop runs {} times", *trips), Relation::Eq,
          [&theta, trips]() -> Output & { return Number(theta.region(), *trips); });
  }

  void AddRecurrences(const auto &values, ThetaNode &loop) {
    for (Output &value : values) {
      const auto recurrence =
          value.HasUsers() && !ConstantOperationOf(value) && !OuterValueOf(value)
              ? Recurrence::Of(value, loop)
              : std::nullopt;
      if (recurrence)
        conditions_.push_back({fmt::format("{} = {}", Reference(value), recurrence->ToString()),
                               [=, this, &value, &loop]() -> Output & {
                                 Output &iteration = RouteTo(value.region(), IterationOf(loop).pre);
                                 return CompareOperation::Create(Relation::Eq, value,
                                                                 recurrence->MakeAt(iteration));
                               }});
    }
  }

  void AddAccess(const Node &access, std::vector<const Node *> &earlier) {
    for (const Node *other : earlier) {
      if (!AreSaidToBeApart(*other, access))
        continue;
      conditions_.push_back(
          {fmt::format("the accesses at {} and {} are apart", Reference(other->operand(0)),
                       Reference(access.operand(0))),
           [&access, other]() -> Output & {
             Output &first = StartsOutside(access, *other, access.region());
             return BinaryOperation::Create(And, first,
                                            StartsOutside(*other, access, access.region()));
           }});
    }
    if (earlier.size() == MaxEarlierAccesses)
      earlier.erase(earlier.begin());
    if (LocationOf(access).size > 0)
      earlier.push_back(&access);
  }

  std::vector<Condition> conditions_;
  /// The index of each loop's new counter.
  std::unordered_map<const ThetaNode *, size_t> counters_;
};

std::optional<Claim> ClaimOf(std::string text, std::function<bool(const APInt &)> holds) {
  return text.empty() ? std::nullopt : std::optional(Claim{std::move(text), std::move(holds)});
}

} // namespace

FactChecks::FactChecks(Module &module) {
  Collector collector;
  for (const Symbol *function : module.functions())
    collector.Visit(function->definition->body(), nullptr, {});
  for (const auto &[text, make] : collector.conditions())
    conditions_.emplace(&make(), text);
}

std::optional<Claim> FactChecks::ClaimAbout(Output &value) const {
  if (const auto condition = conditions_.find(&value); condition != conditions_.end())
    return Claim{fmt::format("1, since {}", condition->second), &APInt::isOne};
  return value.HasUsers() ? FactsAbout(value) : std::nullopt;
}

std::optional<Claim> FactsAbout(Output &value) {
  if (Is<IntegerType>(value.type())) {
    const auto facts = IntegerFacts::Of(value);
    return ClaimOf(facts.ToString(), std::bind_front(&IntegerFacts::Allows, facts));
  }
  if (Is<PointerType>(value.type())) {
    const auto facts = PointerFacts::Of(value);
    return ClaimOf(facts.ToString(),
                   [facts](const APInt &bits) { return facts.Allows(bits.getZExtValue()); });
  }
  const auto *type = As<FloatType>(value.type());
  if (!type)
    return std::nullopt;
  const auto facts = FloatFacts::Of(value);
  return ClaimOf(facts.ToString(), [facts, type](const APInt &bits) {
    return facts.Allows(APFloat(type->semantics(), bits));
  });
}

} // namespace jlm::driver
