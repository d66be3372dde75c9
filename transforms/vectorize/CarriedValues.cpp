#include "transforms/vectorize/CarriedValues.hpp"

#include "transforms/vectorize/Chains.hpp"

namespace jlm::transforms::vectors {
namespace {

using enum Carried::Role;

/// Each is compared with all the loop's values, and takes a register.
constexpr size_t MaxCarried = 64;

bool DependsOn(const Update &update, const ValueSet &values) {
  return values.contains(update.value) ||
         std::ranges::any_of(update.conditions, [&](const Condition &condition) {
           return values.contains(condition.predicate);
         });
}

} // namespace

std::unique_ptr<CarriedValues> CarriedValues::Of(const LoopBody &body, std::string &whyNot) {
  auto values = std::make_unique<CarriedValues>(body);
  std::vector<Carried> &all = values->all_;
  for (size_t i = 0; i < body.theta().NumLoopValues(); ++i) {
    if (const rvsdg::LoopValue value = body.theta().loop_value(i); body.IsCarried(value))
      all.push_back({i, &value.pre, &body.Resolve(value.post.origin())});
  }
  if (all.size() > MaxCarried || std::ranges::any_of(all, [](const Carried &value) {
        return !IsLaneType(value.pre->type());
      })) {
    whyNot = "it carries too many values, or one that fits no lane";
    return nullptr;
  }

  std::vector<Carried *> open;
  for (Carried &value : all) {
    if (!values->Classify(value))
      open.push_back(&value);
  }
  for (Carried *value : open) {
    if (values->FindExtremum(*value))
      continue;
    if (InOrderChain(body, *value).empty()) {
      whyNot = "a value depends on the iteration before, and is no reduction";
      return nullptr;
    }
    value->role = InOrder;
  }
  for (Carried &value : all) {
    const auto hasIt = [&](const Search &s) { return ::llvm::is_contained(s.members, &value); };
    if (value.role == Choice && std::ranges::none_of(values->searches_, hasIt))
      values->searches_.push_back({{&value}});
    if (value.role == Recurrence && values->EndingAs(*value.post))
      value.role = Copy;
  }
  return values;
}

bool CarriedValues::Classify(Carried &value) {
  if (body_.InductionOf(*value.pre))
    return true;
  const ValueSet dependents = body_.Dependents(*value.pre);
  value.role = Recurrence;
  if (!dependents.contains(value.post))
    return true;
  if (!IsPrivate(dependents, std::array{&std::as_const(value)}))
    return false;

  value.combiner = CombinerOf(body_, value, dependents);
  if (value.combiner) {
    value.role = Reduction;
    for (const Output *link : dependents)
      reductionsByLink_[link] = &value;
    return true;
  }
  const auto updates = UpdatesOf(body_, value, dependents);
  if (!updates || updates->empty() ||
      std::ranges::any_of(*updates, [&](const Update &u) { return DependsOn(u, dependents); }))
    return false;
  value.role = Choice;
  value.updates = *updates;
  return true;
}

bool CarriedValues::FindExtremum(Carried &value) {
  const ValueSet dependents = body_.Dependents(*value.pre);
  const auto updates = UpdatesOf(body_, value, dependents);
  if (!updates || updates->size() != 1)
    return false;
  Search search{{&value}};
  for (const Carried &other : all_) {
    if (&other != &value && IsUsed(other) && other.role != Induction &&
        dependents.contains(other.post))
      search.members.push_back(&other);
  }
  const auto others = std::span(search.members).subspan(1);
  const auto goesAlong = [&](const Carried *other) {
    const auto hasIt = [&](const Search &s) { return ::llvm::is_contained(s.members, other); };
    return other->role == Choice && other->updates.size() == 1 &&
           !dependents.contains(other->updates[0].value) &&
           other->updates[0].conditions == others[0]->updates[0].conditions &&
           std::ranges::none_of(searches_, hasIt);
  };
  if (!std::ranges::all_of(others, goesAlong) || !IsPrivate(dependents, search.members))
    return false;
  const auto extremum =
      Extremum::Of(body_, value, updates->front(),
                   others.empty() ? nullptr : others[0]->updates.data(), dependents);
  if (!extremum)
    return false;
  value.role = Choice;
  value.updates = {extremum->update};
  // The order of their conditions is known to keep poison away.
  if (!others.empty())
    value.updates[0].conditions = others[0]->updates[0].conditions;
  search.relation = extremum->relation;
  search.ignoresPosition =
      others.empty() && (Is<IntegerType>(value.pre->type()) ||
                         std::ranges::any_of(dependents, [](const Output *link) {
                           return (FlagsOf(*link) & flag::NoSignedZeros) != 0;
                         }));
  searches_.push_back(std::move(search));
  return true;
}

bool CarriedValues::IsPrivate(const ValueSet &dependents,
                              std::span<const Carried *const> members) const {
  const auto isDependent = [&](Output *value) { return dependents.contains(value); };
  const auto isEnd = [&](Output *value) {
    return std::ranges::count(members, value, &Carried::post) > 0;
  };
  const auto loopValueSees = [&](const Carried &other) {
    return isDependent(other.post) && !::llvm::is_contained(members, &other) &&
           (IsUsed(other) || !isEnd(other.post));
  };
  const auto storeSees = [&](const NestAccess &access) {
    if (!access.isStore)
      return false;
    Output *stored = &body_.StoredBy(access);
    return std::ranges::any_of(body_.ControlsOf(access), isDependent) ||
           (isDependent(stored) && !(isEnd(stored) && WritesOnePlace(access)));
  };
  return std::ranges::none_of(body_.stays(), isDependent, &Condition::predicate) &&
         std::ranges::none_of(all_, loopValueSees) &&
         std::ranges::none_of(body_.nest().accesses(), storeSees);
}

bool CarriedValues::WritesOnePlace(const NestAccess &store) const {
  return store.loop == Root && !store.isConditional && store.IsAffine() &&
         !store.offset.Has(IterationOf(Root));
}

const Carried *CarriedValues::EndingAs(const Output &value) const {
  const auto found = std::ranges::find_if(all_, [&](const Carried &carried) {
    return carried.post == &value && (carried.role == Reduction || carried.role == Choice);
  });
  return found == all_.end() ? nullptr : &*found;
}

bool CarriedValues::IsSunk(const NestAccess &store) const {
  return store.isStore && EndingAs(body_.StoredBy(store));
}

Flags CarriedValues::FlagsFor(const Output &value) const {
  const Carried *reduction = reductionsByLink_.lookup(&value);
  // A search compares values that the scalar loop never did.
  const Flags flags = FlagsOf(value) & ~flag::SameSign;
  return reduction ? reduction->combiner->KeptFlags(flags) : flags;
}

} // namespace jlm::transforms::vectors
