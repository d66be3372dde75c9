#include "transforms/vectorize/AccessGroups.hpp"

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"

namespace jlm::transforms::vectors {
namespace {

/// Larger records take more shuffles than their fields take scalar accesses.
constexpr int64_t MaxFactor = 8;
/// The same where only one field is loaded.
constexpr int64_t MaxFactorOfOneField = 4;

/// The number of elements in the records that the access walks through; 0 if there are none.
uint32_t FactorOf(const NestAccess &access) {
  const int64_t stride = ConstantStride(access).value_or(0);
  const auto size = static_cast<int64_t>(access.size);
  const bool fits = stride % size == 0 && stride > size && stride <= MaxFactor * size &&
                    IsPackedInMemory(AccessedType(*access.node), LayoutOf(access.node->region()));
  return fits ? stride / size : 0;
}

} // namespace

uint32_t AccessGroup::FieldOf(const NestAccess &member) const {
  return Distance(*lowest, member).value() / static_cast<int64_t>(member.size);
}

std::vector<uint32_t> AccessGroup::Fields() const {
  std::vector<uint32_t> fields;
  fields.reserve(members.size());
  for (const NestAccess *member : members)
    fields.push_back(FieldOf(*member));
  std::ranges::sort(fields);
  fields.erase(std::ranges::unique(fields).begin(), fields.end());
  return fields;
}

AccessGroups::AccessGroups(const LoopBody &body, const CarriedValues &carried, bool interleaves)
    : nest_(body.nest()) {
  // Where the stores are done decides which loads can be done together.
  for (const bool areStores : {true, false}) {
    std::vector<const NestAccess *> candidates;
    for (const NestAccess &access : nest_.accesses()) {
      if (interleaves && access.isStore == areStores && FactorOf(access) > 0 &&
          !NeedsMask(access) && (areStores || body.values().contains(&access.node->output(0))))
        candidates.push_back(&access);
    }
    while (!candidates.empty())
      Group(candidates);
  }
  for (const NestAccess &access : nest_.accesses()) {
    const AccessGroup *group = GroupOf(access);
    if (carried.IsSunk(access))
      Delay(access, nest_.accesses());
    else if (group && access.isStore)
      Delay(access, {&access, group->members.back()});
  }
}

void AccessGroups::Group(std::vector<const NestAccess *> &candidates) {
  const NestAccess &first = *candidates[0];
  const int64_t stride = ConstantStride(first).value();
  AccessGroup group{{}, &first, FactorOf(first)};
  int64_t lowest = 0;
  int64_t highest = 0;
  std::erase_if(candidates, [&](const NestAccess *access) {
    const auto distance = Distance(first, *access);
    if (!distance || *distance <= highest - stride || *distance >= lowest + stride ||
        *distance % static_cast<int64_t>(first.size) != 0 ||
        &AccessedType(*access->node) != &AccessedType(*first.node) ||
        (!first.isStore && IsWrittenBetween(first, *access)))
      return false;
    if (*distance < lowest)
      group.lowest = access;
    lowest = std::min(lowest, *distance);
    highest = std::max(highest, *distance);
    group.members.push_back(access);
    return true;
  });
  const size_t numFields = group.Fields().size();
  if (first.isStore ? numFields == group.factor && numFields == group.members.size()
                    : numFields > 1 || group.factor <= MaxFactorOfOneField)
    groups_.push_back(std::move(group));
}

bool AccessGroups::IsWrittenBetween(const NestAccess &first, const NestAccess &later) const {
  return std::ranges::any_of(nest_.accesses(), [&](const NestAccess &store) {
    const AccessGroup *group = GroupOf(store);
    const NestAccess *position = group ? group->members.back() : &store;
    return store.isStore && position > &first && position < &later &&
           nest_.MayAlias(store, later) && nest_.MayFeed(*store.node, *later.node);
  });
}

void AccessGroups::Delay(const NestAccess &store, std::span<const NestAccess> passed) {
  const AccessGroup *group = GroupOf(store);
  for (const NestAccess &other : passed) {
    if (&other != &store && (!group || GroupOf(other) != group) && nest_.MayAlias(store, other))
      reordered_.emplace_back(&store, &other);
  }
}

const AccessGroup *AccessGroups::GroupOf(const NestAccess &access) const {
  const auto found = std::ranges::find_if(groups_, [&](const AccessGroup &group) {
    return ::llvm::is_contained(group.members, &access);
  });
  return found == groups_.end() ? nullptr : &*found;
}

bool AccessGroups::NeedsMask(const NestAccess &access) const {
  return access.isConditional &&
         (access.isStore || (!IsAlwaysTouched(access, nest_.loops()[access.loop].theta->body()) &&
                             !StaysWithinObject(access)));
}

bool AccessGroups::IsAlwaysTouched(const NestAccess &load, const Region &region) const {
  const auto touches = [&](const Region &arm) { return IsAlwaysTouched(load, arm); };
  return std::ranges::any_of(region.nodes(), [&](Node &node) {
    if (const Region *taken = nest_.TakenArm(&node))
      return touches(*taken);
    if (const auto *gamma = As<rvsdg::GammaNode>(&node))
      return std::ranges::all_of(gamma->arms(), touches);
    const NestAccess *other = nest_.AccessOf(node);
    return other && other->size >= load.size && Distance(load, *other) == 0;
  });
}

bool AccessGroups::StaysWithinObject(const NestAccess &load) const {
  if (!load.IsAffine())
    return false;
  Assumptions needed;
  const auto lowest = nest_.Minimum(load.offset, needed).AsConstant();
  const auto highest = nest_.Maximum(load.offset, needed).AsConstant();
  if (!lowest || !highest || *lowest < 0 || needed.NumChecks() > 0 || needed.IsRefuted())
    return false;
  const Type &bytes = *ArrayType::Create(IntegerOf(8).shared(), *highest + load.size);
  return Address(*load.base).IsWithinAlloca(bytes) || Address(*load.base).IsWithinGlobal(bytes);
}

bool AccessGroups::ReadsAhead() const {
  return std::ranges::any_of(
      groups_, [](const AccessGroup &group) { return group.Fields().back() + 1 < group.factor; });
}

std::optional<int64_t> ConstantStride(const NestAccess &access) {
  const auto stride = access.StrideIn(Root);
  return stride ? stride->AsConstant() : std::nullopt;
}

std::optional<int64_t> Distance(const NestAccess &from, const NestAccess &access) {
  return access.IsAffine() && access.base == from.base && access.loop == from.loop
             ? (access.offset - from.offset).AsConstant()
             : std::nullopt;
}

} // namespace jlm::transforms::vectors
