#include "jlm/llvm/analysis/memory/AvailableValue.hpp"

#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"

namespace jlm::llvm {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;
using enum AvailableValue::Contents::Kind;

/// The states that the search for one load may visit.
constexpr size_t MaxSteps = 96;
/// A value that is kept across a larger loop than this would only be spilled.
constexpr size_t MaxNodesOfLoop = 150;
/// Each arm on the way is held against so many predicates.
constexpr size_t MaxTurns = 8;

/// Whether the loop's only memory state leaves it with the bytes that it came in with.
bool PassesThrough(const ThetaNode &theta, const AliasQuery &wanted) {
  const auto isMemory = [](const Input &input) { return Is<MemoryStateType>(input.type()); };
  size_t numNodes = 0;
  return std::ranges::count_if(theta.inputs(), isMemory) == 1 &&
         !AnyNode(theta.body(), [&](Node &node) {
           return ++numNodes > MaxNodesOfLoop ||
                  (Is<SimpleNode>(&node) && NumMemoryStateInputs(node) > 0 &&
                   wanted.MayBeWrittenBy(node));
         });
}

} // namespace

bool AvailableValue::Contents::IsKnown(bool atEntry) const {
  if (kind != Choice)
    return kind == AsAtEntry ? atEntry : kind != Unknown;
  const bool isKnownBefore = before && before->IsKnown(atEntry);
  return std::ranges::all_of(arms,
                             [&](const Contents *arm) { return arm->IsKnown(isKnownBefore); });
}

AvailableValue::AvailableValue(const Node &load) : load_(load), wanted_(load), budget_(MaxSteps) {
  Way way{&wanted_.location().address.base(), &wanted_};
  contents_ = &From(MemoryStateInputs(load)[0].origin(), way, false);
}

const AvailableValue::Contents &AvailableValue::From(Output &start, Way &way, bool staysInArm) {
  for (Output *state = &start; budget_ > 0;) {
    --budget_;
    Node *node = state->node();
    if (IsPoison(*state) || EndsTheRun(node)) {
      mayStop_ = true;
      return Add({NeverNeeded});
    }
    if (Output *outer = OuterValueOf(*state)) {
      const Region &arm = state->region();
      if (const auto *gamma = As<GammaNode>(arm.owner()); gamma && way.turns.size() < MaxTurns)
        way.turns.push_back(
            {&TraceOrigin(gamma->predicate().origin()), &gamma->selector(), arm.index()});
      if (staysInArm)
        return Add({.kind = AsAtEntry, .entry = outer});
      state = outer;
      continue;
    }
    if (GammaNode *gamma = As<GammaNode>(node))
      return FromGamma(*gamma, state->index(), way, staysInArm);
    if (ThetaNode *theta = As<ThetaNode>(node)) {
      mayStop_ = true;
      if (const Contents *last = FromLastIteration(*theta, state->index(), way))
        return *last;
      if (!PassesThrough(*theta, *way.wanted))
        break;
      state = &theta->operand(state->index());
      continue;
    }
    if (!Is<SimpleNode>(node) || NumMemoryStateInputs(*node) != 1 ||
        Is<MemoryStateSplitOperation>(node))
      break;
    if (HasValue(*node, way))
      return Add({Contents::Kind::Access, node});
    if (way.wanted->MayBeWrittenBy(*node))
      break;
    mayStop_ = mayStop_ || (!IsPlainAccess(node) && !BlockWrite::Of(node));
    state = &StateInputOf(*state).origin();
  }
  return Add({Unknown});
}

const AvailableValue::Contents &AvailableValue::FromGamma(GammaNode &gamma, size_t index, Way &way,
                                                          bool staysInArm) {
  if (gamma.arms().size() > budget_)
    return Add({Unknown});
  Contents choice{.kind = Choice, .node = &gamma, .stateIndex = index};
  Output *entry = nullptr;
  std::optional<Way> atEntry;
  bool passes = true;
  for (const Region &arm : gamma.arms()) {
    Way inArm = way;
    const Contents &contents =
        Enter(arm, inArm) ? From(arm.result(index).origin(), inArm, true) : Add({NeverNeeded});
    if (budget_ == 0 || (contents.entry && entry && entry != contents.entry))
      return Add({Unknown});
    choice.arms.push_back(&contents);
    passes = passes && (contents.kind == AsAtEntry || contents.kind == NeverNeeded);
    if (contents.entry) {
      atEntry = entry ? way : inArm;
      entry = contents.entry;
    }
  }
  if (!atEntry)
    return Add(std::move(choice));
  way = std::move(*atEntry);
  choice.before = &From(*entry, way, staysInArm);
  choice.entry = choice.before->entry;
  return passes ? *choice.before : Add(std::move(choice));
}

const AvailableValue::Contents *AvailableValue::FromLastIteration(ThetaNode &theta, size_t index,
                                                                  Way way) {
  const Region &body = theta.body();
  if (!Enter(body, way))
    return nullptr;
  way.turns.push_back(
      {&TraceOrigin(theta.predicate().origin()), &theta.selector(), ThetaNode::Exit});
  const Contents &last = From(theta.loop_value(index).post.origin(), way, true);
  return last.IsKnown() ? &Add({LastIteration, &theta, {&last}}) : nullptr;
}

bool AvailableValue::Enter(const Region &region, Way &way) {
  const Node *owner = region.owner();
  const size_t first = Is<ThetaNode>(owner) ? 1 : 0;
  for (Turn &turn : way.turns) {
    if (turn.value->node() != owner)
      continue;
    turn.value = &TraceOrigin(region.result(first + turn.value->index()).origin());
    if (IsPoison(*turn.value) ||
        ArmForConstant(*turn.value, *turn.selector).value_or(turn.arm) != turn.arm)
      return false;
  }
  ::llvm::erase_if(way.turns, [](const Turn &turn) { return Is<SimpleNode>(turn.value->node()); });
  if (way.base->node() == owner) {
    way.base = &TraceThroughBarriers(region.result(first + way.base->index()).origin());
    // An `Address` cannot be given an offset, so the query is then for the whole object.
    const Location &own = wanted_.location();
    way.wanted = &translated_.emplace_front(
        load_, Location{Address(*way.base), own.address.offset() == 0 ? own.size : std::nullopt});
  }
  return true;
}

bool AvailableValue::HasValue(const Node &node, const Way &way) const {
  if (!IsPlainLoadOrStore(&node) || &AccessedType(node) != &AccessedType(load_))
    return false;
  return Address(node.operand(0)).DistanceFrom(Address(*way.base)) ==
         wanted_.location().address.offset();
}

} // namespace jlm::llvm
