#include "transforms/vectorize/EarlyExits.hpp"

#include "jlm/llvm/ir/PlainAccess.hpp"

namespace jlm::transforms::vectors {
namespace {

bool LeavesNoGaps(const NestAccess &load, const AccessGroup *group) {
  if (group)
    return group->Fields().size() == group->factor;
  return std::cmp_equal(std::abs(ConstantStride(load).value_or(0)), load.size) &&
         IsPackedInMemory(AccessedType(*load.node), LayoutOf(load.node->region()));
}

} // namespace

std::optional<EarlyExits> EarlyExits::Of(const LoopBody &body, const AccessGroups &groups,
                                         const Target &target, std::string &whyNot) {
  const Nest &nest = body.nest();
  Outputs predicates;
  for (const Condition &condition : body.stays())
    predicates.push_back(condition.predicate);
  EarlyExits exits;
  for (const Output *value : body.Ancestors(predicates)) {
    const NestAccess *load = value->node() ? nest.AccessOf(*value->node()) : nullptr;
    if (MayTrap(value->node()) || (load && !exits.Add(*load, groups, target))) {
      whyNot = "the test of an early exit could trap in the iterations after it";
      return std::nullopt;
    }
  }
  for (const NestAccess *load : exits.early_) {
    for (const NestAccess &store : std::span(nest.accesses().data(), load)) {
      if (nest.MayAlias(store, *load))
        exits.reordered_.emplace_back(&store, load);
    }
  }
  return exits;
}

bool EarlyExits::Add(const NestAccess &load, const AccessGroups &groups, const Target &target) {
  if (IsEarly(load))
    return true;
  const AccessGroup *group = groups.GroupOf(load);
  const std::vector<const NestAccess *> members = group ? group->members : std::vector{&load};
  early_.insert(early_.end(), members.begin(), members.end());
  if (!load.IsAffine() || groups.NeedsMask(load))
    return false;
  const auto isWithin = [&](const NestAccess *each) { return groups.StaysWithinObject(*each); };
  if (ConstantStride(load) == 0 || std::ranges::all_of(members, isWithin))
    return true;
  overreading_.push_back(group ? group->lowest : &load);
  return target.PageBytes() > 0 && LeavesNoGaps(load, group);
}

} // namespace jlm::transforms::vectors
