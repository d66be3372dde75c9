#include "jlm/llvm/analysis/memory/Alias.hpp"

#include "jlm/llvm/analysis/memory/Escape.hpp"
#include "jlm/llvm/analysis/memory/IndexedOffset.hpp"
#include "jlm/llvm/ir/MemoryMarks.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Restrict.hpp"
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

/// Whether the pointer can only be into an object whose address has escaped, or came from outside.
bool ComesFromElsewhere(Output &object) {
  return Is<LoadNonVolatileOperation>(object.node()) || Is<CallOperation>(object.node());
}

bool IsConstant(Output &object) {
  const auto *address = As<SymbolOperation>(object.node());
  return address && address->symbol().isConstant;
}

bool MayOverlapInOneObject(const Location &one, const Location &other) {
  if (!one.size || !other.size || one.address.DistanceFrom(other.address))
    return one.MayOverlap(other);
  return IndexedOffset::Between(one.address, other.address)
      .MayLieWithin(-static_cast<int64_t>(*one.size), static_cast<int64_t>(*other.size));
}

bool IsTooSmallFor(Output &object, const Location &access) {
  const Symbol *global = SymbolOf(object);
  // The variables of a section may be taken for one array.
  const auto size =
      access.size && !(global && global->hasSection) ? SizeOfObject(object) : std::nullopt;
  // A pointer to a variable may also cover its padding.
  return size && ::llvm::alignTo(*size, global ? global->alignment : 1) <
                     access.address.BytesBefore() + *access.size;
}

bool AreApartByScopes(const Node &one, const Node &other) {
  const auto *excluded = MetadataOf<ExcludedScopes>(one.annotations);
  const auto *scopes = excluded ? MetadataOf<AliasScopes>(other.annotations) : nullptr;
  // A scope may be declared anew in each iteration, and then says nothing across them.
  return scopes && excluded->Excludes(*scopes) && !IsInLoop(one) && !IsInLoop(other);
}

} // namespace

Objects UnderlyingObjects(Output &object) {
  Objects objects;
  Objects seen{&object};
  for (size_t i = 0; i < seen.size(); ++i) {
    const auto *gamma = As<rvsdg::GammaNode>(seen[i]->node());
    const bool hasRoom = seen.size() < MaxOrigins && (!gamma || gamma->arms().size() < MaxOrigins);
    const auto choices = hasRoom ? ChoicesOf(*seen[i]) : Choices();
    if (choices.empty() && !IsPoison(*seen[i]))
      objects.push_back(seen[i]);
    for (Output *choice : choices) {
      if (Output *next = &Address(*choice).object(); !::llvm::is_contained(seen, next))
        seen.push_back(next);
    }
  }
  return objects;
}

AliasQuery::AliasQuery(const Node &access) : AliasQuery(access, LocationOf(access)) {}

bool AliasQuery::IsPrivate() const {
  if (!isPrivate_)
    isPrivate_ = IsPlainlyPrivate(location_.address.object());
  return *isPrivate_;
}

bool AliasQuery::MayOverlap(const Location &other) const {
  return WhyApartFrom(other).empty();
}

std::string_view AliasQuery::WhyApartFrom(const Location &other) const {
  Output &object = location_.address.object();
  if (IsSameValue(object, other.address.object()))
    return MayOverlapInOneObject(location_, other) ? "" : "offsets";
  if (AreDifferentObjects(object, other.address.object()) || IsTooSmallFor(object, other) ||
      IsTooSmallFor(other.address.object(), location_))
    return "objects";
  const Objects ours = UnderlyingObjects(object);
  const bool mayShareObject =
      std::ranges::any_of(UnderlyingObjects(other.address.object()), [&](Output *theirs) {
        if (theirs != &object && ComesFromElsewhere(*theirs) && IsPrivate())
          return false;
        return std::ranges::any_of(ours, [&](Output *own) {
          return !AreDifferentObjects(*own, *theirs) &&
                 (own == theirs || !ComesFromElsewhere(*own) || !IsPlainlyPrivate(*theirs));
        });
      });
  return mayShareObject ? "" : "objects";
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

std::string_view AliasQuery::WhyApartFrom(const Node &access, bool asksTypes) const {
  if (accessor_ && !MayTouchAlike(access, *accessor_))
    return "points-to";
  const Location other = LocationOf(access);
  // Where the addresses plainly overlap, the program means it, whatever the types say.
  if (!accessor_ || other.address.DistanceFrom(location_.address))
    return WhyApartFrom(other);
  const auto *type = asksTypes ? MetadataOf<TypeTag>(access.annotations) : nullptr;
  const auto *ownType = type ? MetadataOf<TypeTag>(accessor_->annotations) : nullptr;
  if (ownType && type != ownType && !type->MayAlias(*ownType))
    return "types";
  if (AreApartByScopes(access, *accessor_) || AreApartByScopes(*accessor_, access))
    return "scopes";
  if (AreApartByRestrict(access, *accessor_, within_))
    return "restrict";
  if (const std::string_view reason = WhyApartFrom(other); !reason.empty())
    return reason;
  if (const auto *module =
          IsPlainLoadOrStore(accessor_) ? As<Module>(access.region().graph()) : nullptr) {
    for (const AliasAnalysis &analysis : module->aliasAnalyses) {
      if (analysis.areApart(access, *accessor_))
        return analysis.name;
    }
  }
  return {};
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
  if (Is<LoadNonVolatileOperation>(&node) || IsConstant(location_.address.object()))
    return false;
  if (Is<StoreNonVolatileOperation>(&node))
    return WhyNotWrittenBy(node).empty();
  // An object that is not alive holds nothing of use, so an old value is as good as any.
  if (Is<LifetimeOperation>(&node))
    return IsMarkerOf(&node, location_);
  const auto *call = As<CallOperation>(&node);
  if (call && call->site().effects.isPinned)
    return true;
  if (accessor_ && !MayWriteWhatIsTouched(node, *accessor_))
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
  if (Is<LoadNonVolatileOperation>(&node))
    return WhyApartFrom(node, /*asksTypes=*/false).empty();
  const Footprint footprint = Footprint::Of(node);
  return footprint.mayResume ||
         ((!accessor_ || MayTouchAlike(node, *accessor_)) &&
          ((footprint.readsOther && !IsPrivate()) || MayBeTouchedBy(footprint, use::Reads)));
}

bool AliasQuery::MayBeReplacedBy(const Node &store) const {
  return WhyNotReplacedBy(store).empty();
}

bool MayTouch(const AliasQuery &query, const Node &node) {
  if (IsPlainLoadOrStore(&node))
    return query.MayBeReplacedBy(node);
  return query.MayBeReadBy(node) || query.MayBeWrittenBy(node) ||
         (Is<LifetimeOperation>(&node) && query.MayBeEndedBy(node));
}

bool IsReadOnlyCall(const Node &node) {
  const auto *call = As<CallOperation>(&node);
  return call && !call->site().effects.isObservable && !call->site().effects.writesMemory;
}

} // namespace jlm::llvm
