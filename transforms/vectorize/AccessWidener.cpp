#include "transforms/vectorize/AccessWidener.hpp"

#include "jlm/llvm/ir/PlainAccess.hpp"
#include "rvsdg/Routing.hpp"

#include <llvm/Support/MathExtras.h>

namespace jlm::transforms::vectors {

void AccessWidener::Add(const NestAccess &access) {
  const LoopBody &body = widener_.body();
  const AccessGroup *group = groups_.GroupOf(access);
  if (access.isStore && !group)
    Widen(access, &widener_.Of(body.StoredBy(access)));
  else if (access.isStore && group->members.back() == &access && !StoreFlat(*group))
    WidenGroup(*group);
  if (access.isStore && (!group || group->members.back() == &access))
    lastStore_ = &access;
  Output &loaded = access.node->output(0);
  if (access.isStore || !body.values().contains(&loaded))
    return;
  waiting_.push_back(&loaded);
  widener_.Offer(loaded, [this, &access, group]() -> Recipe & {
    if (!group)
      return Widen(access, nullptr);
    Recipe &records =
        Remembered(loadedGroups_, group, [&]() -> Recipe & { return WidenGroup(*group); });
    return draft_.Add<Field>(static_cast<InterleavedAccess &>(records), group->FieldOf(access));
  });
}

void AccessWidener::Flush() {
  for (Output *loaded : std::exchange(waiting_, {}))
    widener_.Of(*loaded);
}

template <class T, class... Arguments>
T &AccessWidener::Make(const NestAccess &access, Form form, Access::Parts parts,
                       const Arguments &...arguments) {
  for (Recipe *&value : parts.stored)
    value = &draft_.In(form, *value);
  if (parts.mask)
    parts.mask = &draft_.In(form, *parts.mask);
  if (access.isStore)
    Flush();
  parts.overreads = ::llvm::is_contained(exits_.overreading(), &access);
  T &recipe = draft_.AddHere<T>(parts, arguments...);
  recipe.annotations = widener_.AnnotationsOf(*access.node);
  return recipe;
}

void AccessWidener::StoreOnce(const NestAccess &store, Recipe &value) {
  waiting_.clear();
  Make<ScalarAccess>(store, Form::Scalar,
                     {value.type(), AlignmentOf(*store.node), draft_.Affine(store), {&value}},
                     Form::Scalar);
}

Recipe *AccessWidener::MaskFor(const NestAccess &access) {
  // The first lane is never beyond the count.
  const bool mayPassCount = draft_.shape.isMasked && (access.isStore || !IsUniform(access));
  return mayPassCount || groups_.NeedsMask(access) ? widener_.MaskOf(access.node->region())
                                                   : nullptr;
}

Recipe &AccessWidener::Widen(const NestAccess &access, Recipe *stored) {
  Recipe *mask = MaskFor(access);
  if (IsUniform(access) && !(stored && mask))
    return WidenUniform(access, stored, mask);

  const Type &type = AccessedType(*access.node);
  const auto size = static_cast<int64_t>(access.size);
  // What the access promises of its address need not hold in a lane that would not have made it.
  const size_t alignment =
      access.isConditional && !mask ? 1 : ::llvm::MinAlign(AlignmentOf(*access.node), access.size);
  const auto partsAt = [&](Recipe &address) {
    return Access::Parts{type, alignment, address, stored ? Recipes{stored} : Recipes(), mask};
  };
  // Only a call can take a mask, and it needs a state.
  const bool mayCall = NumMemoryStateInputs(*access.node) > 0;
  const bool isPacked = IsPackedInMemory(type, LayoutOf(access.node->region()));
  const auto stride = ConstantStride(access);
  const MaskedAccess kind = stored ? MaskedAccess::Store : MaskedAccess::Load;
  if (isPacked && (stride == size || stride == -size) &&
      (!mask || (mayCall && target_.MaskedCost(kind, VectorOf(type, draft_.shape.width),
                                               alignment) < Impossible)))
    return Make<ConsecutiveAccess>(access, Form::Vector, partsAt(draft_.Affine(access)),
                                   stride == -size);
  if (isPacked && stored && stride == size)
    return Make<BranchingStore>(access, Form::Vector, partsAt(draft_.Affine(access)));
  if (isPacked && mayCall && !IsUniform(access) && PrefersGather(access, mask))
    return Make<ScatteredAccess>(access, Form::Vector, partsAt(AddressesOf(access, Form::Vector)));
  return Make<ScalarAccess>(access, Form::Lanes, partsAt(AddressesOf(access, Form::Lanes)),
                            Form::Lanes);
}

Recipe &AccessWidener::WidenUniform(const NestAccess &access, Recipe *stored, Recipe *mask) {
  Recipe &address =
      access.IsAffine() ? draft_.Affine(access) : widener_.Of(access.node->operand(0));
  Access::Parts parts{AccessedType(*access.node),
                      access.isConditional && !mask ? 1 : AlignmentOf(*access.node), address};
  if (stored)
    parts.stored = {stored->form() == Form::Scalar ? stored : &draft_.Add<PickLane>(*stored)};
  if (mask)
    parts.mask = &draft_.Add<Reduce>(BinaryKind::Or, *mask);
  return Make<ScalarAccess>(access, Form::Scalar, parts, Form::Scalar);
}

Recipe &AccessWidener::WidenGroup(const AccessGroup &group) {
  const NestAccess &lowest = *group.lowest;
  Recipes stored(lowest.isStore ? group.factor : 0);
  for (const NestAccess *member : group.members) {
    if (member->isStore)
      stored[group.FieldOf(*member)] = &widener_.Of(widener_.body().StoredBy(*member));
  }
  const size_t alignment = lowest.isConditional ? 1 : AlignmentOf(*lowest.node);
  Recipe &recipe = Make<InterleavedAccess>(
      lowest, Form::Vector, {AccessedType(*lowest.node), alignment, draft_.Affine(lowest), stored},
      group.factor, group.Fields());
  // The type that one field is marked with says nothing of the others.
  recipe.annotations.metadata = nullptr;
  return recipe;
}

bool AccessWidener::StoreFlat(const AccessGroup &group) {
  const LoopBody &body = widener_.body();
  const NestAccess &store = *group.lowest;
  Outputs fields(group.factor);
  for (const NestAccess *member : group.members)
    fields[group.FieldOf(*member)] = &body.StoredBy(*member);
  const auto flat = FlatRecords::Of(body, groups_, fields);
  // The records are loaded here, so they must still be as they were.
  const auto isStale = [&](const AccessGroup *loads) {
    return loads->lowest->loop != store.loop || loads->lowest->isConditional ||
           (lastStore_ && lastStore_ > loads->members[0]);
  };
  if (!flat || std::ranges::any_of(flat->loads, isStale))
    return false;
  Flush();
  Flatten(*flat, [&](Widener &elements) { WidenFlat(store, {&elements.Of(*fields[0])}); });
  return true;
}

void AccessWidener::Flatten(const FlatRecords &flat, const std::function<void(Widener &)> &use) {
  const LoopBody &body = widener_.body();
  const auto differs = [&](const auto &entry) {
    return body.IsInvariant(*entry.first) && !std::ranges::all_of(entry.second, [&](Output *other) {
             return IsSameValue(*other, *entry.first);
           });
  };
  const Shape shape = draft_.shape;
  draft_.shape.interleave *= flat.counterparts.front().second.size();
  // What is known of field 0's invariants says nothing of the others.
  Widener elements = widener_.Sibling(std::ranges::none_of(flat.counterparts, differs));
  for (const auto &entry : flat.counterparts) {
    Output &value = *entry.first;
    if (differs(entry)) {
      Recipes fields;
      for (Output *field : entry.second)
        fields.push_back(&draft_.Invariant(*field));
      elements.Define(value, draft_.Add<Cycle>(fields));
    } else if (const NestAccess *load =
                   body.IsInvariant(value) ? nullptr : body.nest().AccessOf(*value.node())) {
      elements.Offer(value, [this, load]() -> Recipe & {
        return WidenFlat(*groups_.GroupOf(*load)->lowest, {});
      });
    }
  }
  use(elements);
  draft_.shape = shape;
}

Recipe &AccessWidener::WidenFlat(const NestAccess &first, Recipes stored) {
  Recipe &recipe = Make<ConsecutiveAccess>(first, Form::Vector,
                                           {AccessedType(*first.node),
                                            ::llvm::MinAlign(AlignmentOf(*first.node), first.size),
                                            draft_.Affine(first), std::move(stored)},
                                           false);
  recipe.annotations.metadata = nullptr;
  return recipe;
}

bool AccessWidener::IsUniform(const NestAccess &access) const {
  const LoopBody &body = widener_.body();
  return access.IsAffine() ? ConstantStride(access) == 0
                           : !body.IsVarying(body.Resolve(access.node->operand(0)));
}

bool AccessWidener::PrefersGather(const NestAccess &access, bool isMasked) const {
  const VectorType &vector = VectorOf(AccessedType(*access.node), draft_.shape.width);
  // An access, and a move of its value; perhaps also one of its index and of its mask.
  const Cost perLane = 2 + (access.IsAffine() ? 0 : 1) + (isMasked ? 1 + DataBranchCost : 0);
  return target_.MaskedCost(access.isStore ? MaskedAccess::Scatter : MaskedAccess::Gather, vector,
                            AlignmentOf(*access.node)) < perLane * vector.length();
}

Recipe &AccessWidener::AddressesOf(const NestAccess &access, Form form) {
  Output &address = access.node->operand(0);
  if (!access.IsAffine())
    return form == Form::Lanes ? widener_.Lanes(address) : widener_.Vector(address);
  return draft_.Add<Steps>(form, draft_.Affine(access),
                           draft_.Affine({nullptr, access.StrideIn(Root).value()}));
}

} // namespace jlm::transforms::vectors
