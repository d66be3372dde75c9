#include "jlm/llvm/analysis/memory/Alias.hpp"

#include "jlm/llvm/analysis/memory/Escape.hpp"
#include "jlm/llvm/ir/MemoryClasses.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::llvm {
namespace {

/// A pointer that walks through an array in two nested loops passes about this many merges.
constexpr size_t MaxOrigins = 10;

using Objects = ::llvm::SmallVector<Output *, MaxOrigins>;

/// What a merge of addresses chooses among. Empty for any other value.
Objects ChoicesOf(Output &value) {
  Node *node = value.node();
  if (Is<SelectOperation>(node))
    return {&SelectOperation::IfTrue(*node), &SelectOperation::IfFalse(*node)};
  ::llvm::SmallVector<const Input *> inputs;
  const auto *gamma = As<rvsdg::GammaNode>(node);
  if (gamma && gamma->arms().size() < MaxOrigins) {
    for (const Region &arm : gamma->arms())
      inputs.push_back(&arm.result(value.index()));
  } else if (const auto *theta = As<rvsdg::ThetaNode>(node ? node : value.region().owner())) {
    inputs = {&theta->loop_value(value.index()).input, &theta->loop_value(value.index()).post};
  }
  Objects choices;
  for (const Input *input : inputs) {
    if (!input->IsConnected())
      return {};
    choices.push_back(&input->origin());
  }
  return choices;
}

/// The objects that a value may point into. Where there are too many, a merge stands for its own.
Objects UnderlyingObjects(Output &object) {
  Objects objects;
  Objects seen{&object};
  for (size_t i = 0; i < seen.size(); ++i) {
    const Objects choices = seen.size() < MaxOrigins ? ChoicesOf(*seen[i]) : Objects();
    if (choices.empty() && !IsPoison(*seen[i]))
      objects.push_back(seen[i]);
    for (Output *choice : choices) {
      if (Output *next = &Address(*choice).object(); !::llvm::is_contained(seen, next))
        seen.push_back(next);
    }
  }
  return objects;
}

/// Whether the pointer can only be into an object whose address has escaped, or came from outside.
bool ComesFromElsewhere(Output &object) {
  return Is<LoadNonVolatileOperation>(object.node()) || Is<CallOperation>(object.node());
}

} // namespace

AliasQuery::AliasQuery(const Node &access) : AliasQuery(access, LocationOf(access)) {}

bool AliasQuery::IsPrivate() const {
  if (!isPrivate_)
    isPrivate_ = IsPlainlyPrivate(location_.address.object());
  return *isPrivate_;
}

bool AliasQuery::MayOverlap(const Location &other) const {
  if (!location_.MayOverlap(other))
    return false;
  Output &object = location_.address.object();
  if (IsSameValue(object, other.address.object()))
    return true;
  const Objects ours = UnderlyingObjects(object);
  return std::ranges::any_of(UnderlyingObjects(other.address.object()), [&](Output *theirs) {
    if (theirs != &object && ComesFromElsewhere(*theirs) && IsPrivate())
      return false;
    return std::ranges::any_of(ours, [&](Output *own) {
      return !AreDifferentObjects(*own, *theirs) &&
             (own == theirs || !ComesFromElsewhere(*own) || !IsPlainlyPrivate(*theirs));
    });
  });
}

bool AliasQuery::MayBeErrno() const {
  Output &object = location_.address.object();
  const Symbol *global = SymbolOf(object);
  if (global ? global->definition && global->isLocal : Is<AllocaOperation>(object.node()))
    return false;
  if (!IsPlainLoadOrStore(accessor_))
    return true;
  const auto *type = As<IntegerType>(AccessedType(*accessor_));
  return type && type->bits() <= 32;
}

bool AliasQuery::MayBeInClassesOf(const Node &node, bool isWrite) const {
  return !accessor_ || (ClassesOf(node, isWrite ? MemoryUse::Writes : MemoryUse::Touches) &
                        ClassesOf(*accessor_, MemoryUse::Touches)) != 0;
}

bool AliasQuery::MayBeTouchedByStore(const Node &store, bool asksTypes) const {
  const Location written = LocationOf(store);
  // Where the addresses plainly overlap, the program means it, whatever the types say.
  if (!accessor_ || written.address.DistanceFrom(location_.address))
    return MayOverlap(written);
  const auto *type = asksTypes ? MetadataOf<TypeTag>(store.annotations) : nullptr;
  const auto *ownType = type ? MetadataOf<TypeTag>(accessor_->annotations) : nullptr;
  const auto excludes = [](const Node &one, const Node &other) {
    const auto *excluded = MetadataOf<ExcludedScopes>(one.annotations);
    const auto *scopes = excluded ? MetadataOf<AliasScopes>(other.annotations) : nullptr;
    // A scope may be declared anew in each iteration, and then says nothing across them.
    return scopes && excluded->Excludes(*scopes) && !IsInLoop(one) && !IsInLoop(other);
  };
  return (!ownType || type == ownType || type->MayAlias(*ownType)) &&
         !excludes(store, *accessor_) && !excludes(*accessor_, store) && MayOverlap(written);
}

bool AliasQuery::MayBeTouchedBy(const Footprint &footprint, PointerUses uses) const {
  return std::ranges::any_of(footprint.parts, [&](const Footprint::Part &part) {
    if (!(part.uses & uses))
      return false;
    return part.bytes.bounds.address.DistanceFrom(location_.address)
               ? part.bytes.MayReach(location_)
               : MayOverlap(part.bytes.bounds);
  });
}

bool AliasQuery::MayBeWrittenBy(const Node &node) const {
  if (Is<LoadNonVolatileOperation>(&node))
    return false;
  if (Is<StoreNonVolatileOperation>(&node))
    return MayBeInClassesOf(node, true) && MayBeTouchedByStore(node, /*asksTypes=*/true);
  // An object that is not alive holds nothing of use, so an old value is as good as any.
  if (Is<LifetimeOperation>(&node))
    return IsMarkerOf(&node, location_);
  const auto *call = As<CallOperation>(&node);
  if (call && call->site().effects.isPinned)
    return true;
  if (!MayBeInClassesOf(node, true))
    return false;
  // Most calls may write all that has escaped, and most objects have.
  if (call && call->site().effects.isObservable && call->site().effects.writesMemory &&
      InfoOf(&node).otherMemory == OtherMemory::Any && !IsPrivate())
    return true;
  const Footprint footprint = Footprint::Of(node);
  const bool writesOther = footprint.writesOther == OtherMemory::Any ||
                           (footprint.writesOther == OtherMemory::Errno && MayBeErrno());
  return (writesOther && !IsPrivate()) || MayBeTouchedBy(footprint, use::Writes);
}

bool AliasQuery::MayBeEndedBy(const Node &node) const {
  return Is<LifetimeOperation>(&node) ? MayOverlap(LocationOf(node))
                                      : Footprint::Of(node).MayFree();
}

bool AliasQuery::MayBeReadBy(const Node &node) const {
  const Footprint footprint = Footprint::Of(node);
  return footprint.mayResume ||
         (MayBeInClassesOf(node, false) &&
          ((footprint.readsOther && !IsPrivate()) || MayBeTouchedBy(footprint, use::Reads)));
}

bool AliasQuery::MayBeReplacedBy(const Node &store) const {
  return MayBeInClassesOf(store, true) && MayBeTouchedByStore(store, /*asksTypes=*/false);
}

bool IsReadOnlyCall(const Node &node) {
  const auto *call = As<CallOperation>(&node);
  return call && !call->site().effects.isObservable && !call->site().effects.writesMemory;
}

} // namespace jlm::llvm
