#include "transforms/memory/StatePlan.hpp"

#include "jlm/llvm/ir/MemoryMarks.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Restrict.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Traversal.hpp"

#include <fmt/format.h>
#include <llvm/ADT/SetVector.h>

#include <map>
#include <set>

namespace jlm::transforms {
namespace {

/// Each is compared with all others. The nodes of further ones take all states.
constexpr size_t MaxGroups = 192;
constexpr size_t MaxObjectsInName = 3;

/// One value for all copies of a symbol's address.
const void *IdentityOf(Output &value) {
  const Symbol *symbol = SymbolOf(value);
  return symbol ? static_cast<const void *>(symbol) : &value;
}

bool IsFixedIn(const Region &scope, Output &value) {
  const Region *region = &value.region();
  while (Is<rvsdg::GammaNode>(region->owner()))
    region = &region->owner()->region();
  return ConstantOperationOf(value) || IsParameter(value) || !Encloses(scope, *region) ||
         Is<rvsdg::LambdaNode>(region->owner());
}

/// The objects that a node may touch, as a dump spells them.
std::vector<std::string> ObjectNamesOf(const Node &node) {
  Output *object = IsPlainAccess(&node) ? &Address(node.operand(0)).object() : nullptr;
  if (const Objects all = object ? UnderlyingObjects(*object) : Objects(); all.size() == 1)
    object = all.front();
  if (const Symbol *global = object ? SymbolOf(*object) : nullptr)
    return {MemoryObject::NameOf(*global)};
  const auto *marks = MetadataOf<MemoryMarks>(node.annotations);
  if (object && (IsOwnObject(*object) || !marks || marks->touched->parts().empty()))
    return {rvsdg::Reference(*object)};
  std::vector<std::string> names;
  for (size_t i = 0; marks && i < marks->touched->parts().size(); ++i)
    names.push_back(marks->touched->parts()[i].object->name);
  if (names.empty() || marks->touched->others() != Exposure::None)
    names.emplace_back("other");
  return names;
}

std::string NameFor(std::span<const Node *const> nodes) {
  ::llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> names;
  for (const Node *node : nodes)
    names.insert_range(ObjectNamesOf(*node));
  const auto shown = names.getArrayRef().take_front(MaxObjectsInName);
  const size_t numMore = names.size() - shown.size();
  return fmt::format("{}{}", fmt::join(shown, ", "),
                     numMore ? fmt::format(" and {} more", numMore) : "");
}

/// Where in its object a plain access is, for a name that other states have too.
std::string PlaceOf(const Node &node) {
  const auto *marks = MetadataOf<MemoryMarks>(node.annotations);
  if (marks && !marks->touched->parts().empty())
    return fmt::format(" at {}", marks->touched->parts().front().bytes.start.first());
  return IsPlainAccess(&node) ? fmt::format(" at {}", Address(node.operand(0)).offset()) : "";
}

} // namespace

bool StatePlan::Group::IsInFrame() const {
  return query && Is<AllocaOperation>(query->location().address.object().node());
}

StatePlan::StatePlan(const Region &scope, size_t maxStates) : scope_(scope) {
  Collect();
  FindConflicts();
  ChooseStates(maxStates);
  JoinStates();
  for (const Group &group : groups_) {
    for (const Node *node : group.nodes)
      Record(*node, group.states);
  }
  for (const Node *node : others_)
    Record(*node, StatesForOther(*node));
}

void StatePlan::Collect() {
  using Key = std::tuple<const void *, bool, int64_t, uint64_t, std::optional<uint64_t>,
                         const void *, const void *, const Node *>;
  std::map<Key, size_t> numbers;
  const bool mayDifferByNode = !ModuleOf(scope_).aliasAnalyses.empty();
  ForEachNode(scope_, [&](Node &node) {
    if (!Is<SimpleNode>(&node) || NumMemoryStateInputs(node) == 0 || ArrangesStates(&node))
      return;
    Key key(nullptr, false, 0, 0, std::nullopt, nullptr, nullptr, &node);
    std::optional<Location> location;
    if (IsPlainAccess(&node)) {
      location = LocationOf(node);
      const Address &address = location->address;
      const bool isFixed = IsFixedIn(scope_, address.base());
      const auto *marks = MetadataOf<MemoryMarks>(node.annotations);
      const bool hasScopes =
          MetadataOf<AliasScopes>(node.annotations) || MetadataOf<ExcludedScopes>(node.annotations);
      key = {IdentityOf(isFixed ? address.base() : address.object()),
             isFixed,
             address.offset(),
             address.BytesBefore(),
             location->size,
             marks ? marks->touched : nullptr,
             MetadataOf<Activations>(node.annotations),
             mayDifferByNode || hasScopes ? &node : nullptr};
      if (!isFixed)
        location->size.reset();
    }
    if ((!location && Footprint::Of(node).isObservable) ||
        (groups_.size() == MaxGroups && !numbers.contains(key))) {
      others_.push_back(&node);
      return;
    }
    const auto [number, isNew] = numbers.try_emplace(key, groups_.size());
    if (isNew)
      groups_.push_back(
          {.query = location ? std::optional(AliasQuery(node, *location)) : std::nullopt});
    groups_[number->second].nodes.push_back(&node);
  });
}

void StatePlan::FindConflicts() {
  const bool isLoop = Is<rvsdg::ThetaNode>(scope_.owner());
  for (Group &group : groups_) {
    if (group.query && isLoop)
      group.query->Within(scope_.owner()->region());
  }
  // Only a query without a size speaks for all the addresses of its group.
  const auto breadthOf = [](const Group &group) {
    return group.query ? 1 + !group.query->location().size : 0;
  };
  for (size_t i = 0; i < groups_.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      const bool asksFirst = breadthOf(groups_[i]) >= breadthOf(groups_[j]);
      const Group &asker = groups_[asksFirst ? i : j];
      const Node &other = *groups_[asksFirst ? j : i].nodes.front();
      if (asker.query ? MayTouch(*asker.query, other)
                      : MayTouchAlike(*asker.nodes.front(), other)) {
        groups_[i].conflicts.push_back(j);
        groups_[j].conflicts.push_back(i);
      }
    }
  }
}

/// Groups that are apart from each other get a state each. Those with few conflicts go first, so
/// that one access through an unknown pointer does not make one state of all that it may touch.
void StatePlan::ChooseStates(size_t maxStates) {
  auto order = ::llvm::to_vector(::llvm::make_pointer_range(groups_));
  std::ranges::sort(order, {},
                    [](const Group *group) { return std::pair(group->conflicts.size(), group); });
  std::vector<Group *> owners;
  for (Group *group : order) {
    group->states =
        std::ranges::none_of(group->conflicts, [&](size_t i) { return groups_[i].states != 0; });
    if (group->states)
      owners.push_back(group);
  }
  std::ranges::sort(owners);

  // With too few states, the parts of one object share one before different objects do.
  std::map<std::string, size_t> byObject;
  std::vector<std::vector<const Node *>> nodes;
  for (const auto &[position, owner] : ::llvm::enumerate(owners)) {
    const Node *node = owner->nodes.front();
    const size_t ofObject =
        byObject.try_emplace(NameFor({&node, 1}), byObject.size()).first->second;
    const size_t state = owners.size() <= maxStates ? position : ofObject % maxStates;
    owner->states = StateSet{1} << state;
    nodes.resize(std::max(nodes.size(), state + 1));
    nodes[state].push_back(node);
  }
  std::vector<std::string> plain;
  std::ranges::transform(nodes, std::back_inserter(plain), NameFor);
  for (size_t i = 0; i < plain.size(); ++i)
    names_.push_back(plain[i] +
                     (std::ranges::count(plain, plain[i]) > 1 ? PlaceOf(*nodes[i].front()) : ""));
  // The nodes that are in no group need a state in common.
  const auto visible = std::ranges::find_if_not(owners, &Group::IsInFrame);
  if (visible != owners.end()) {
    forOthers_ = (*visible)->states;
  } else if (names_.size() < maxStates && (names_.empty() || !others_.empty())) {
    forOthers_ = StateSet{1} << names_.size();
    names_.emplace_back("other");
  }
}

void StatePlan::JoinStates() {
  std::vector<StateSet> owned;
  std::ranges::transform(groups_, std::back_inserter(owned), &Group::states);
  for (Group &group : groups_) {
    for (const size_t other : group.conflicts)
      group.states |= owned[other];
  }
  for (Group &group : groups_) {
    for (const size_t other : group.conflicts) {
      if (const StateSet theirs = groups_[other].states; !(group.states & theirs))
        group.states |= theirs & -theirs;
    }
  }
}

/// Where a node unwinds or does not return, others see all memory but the frame.
StateSet StatePlan::StatesForOther(const Node &node) const {
  if (IsPlainAccess(&node) || !Footprint::Of(node).isObservable || groups_.size() == MaxGroups)
    return All();
  StateSet states = 0;
  for (const Group &group : groups_) {
    if ((group.states & ~states) && (!group.IsInFrame() || MayTouch(group.query.value(), node)))
      states |= group.states;
  }
  return states | forOthers_;
}

void StatePlan::Record(const Node &node, StateSet states) {
  for (const Node *inner = &node; inner != scope_.owner() && (states & ~statesOfNodes_[*inner]);
       inner = inner->region().owner())
    statesOfNodes_[*inner] |= states;
}

} // namespace jlm::transforms
