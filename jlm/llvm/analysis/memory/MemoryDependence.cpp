// The questions that look backwards. `DeadStores.cpp` has the one that looks forwards.

#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/analysis/memory/StateWalk.hpp"
#include "jlm/llvm/ir/MemoryMarks.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::llvm {
namespace {

using rvsdg::ThetaNode;

/// The states that one walk may visit. This keeps a block of n accesses linear in n.
constexpr size_t MaxStatesVisited = 64;
/// Taking a load out of a loop repays a longer walk.
constexpr size_t MaxStatesInLoop = 400;
/// A test for null comes soon after the access that makes it needless, or not at all.
constexpr size_t MaxStatesToAccess = 16;

Node *AllocaOf(const Location &location) {
  Node *node = location.address.object().node();
  return Is<AllocaOperation>(node) ? node : nullptr;
}

/// A marker or a call may also be reached along the states of other memory than an alloca's.
bool IsOnForeignState(const Node &node, Output &state, const Node *alloca) {
  return alloca && !Is<StoreNonVolatileOperation>(&node) && !MayStandFor(state, *alloca);
}

bool OnlyMayNotEnd(const Node &node) {
  const auto *call = As<CallOperation>(&node);
  return call ? call->site().effects.onlyMayNotEnd : Is<MayNotEndOperation>(&node);
}

class LastAccess final : StateWalk {
public:
  LastAccess(const Node &reader, const Location &wanted,
             ::llvm::function_ref<bool(const Node &)> isEqual)
      : StateWalk(MaxStatesVisited), reader_(reader), wanted_(reader, wanted), isEqual_(isEqual),
        alloca_(AllocaOf(wanted)), before_(&reader.region()) {
    // The walk goes around no loop in which the address changes.
    if (Output &base = wanted.address.base(); !ConstantOperationOf(base))
      wanted_.Within(base.region());
  }

  Node *Find() {
    // A write in an arm or a loop that the walk went through may not be the last one.
    return From(reader_) && found_ && Encloses(found_->region(), *before_) ? found_ : nullptr;
  }

private:
  Next AtState(Output &state) override {
    // However wide a merge is, the alloca's untouched state is all that matters in it.
    const Input *own = alloca_ && CombinesStates(state.node())
                           ? AllocaOperation::State(*alloca_).OnlyUser()
                           : nullptr;
    if (!own || own->node() != state.node())
      return Next::GoOn;
    Add(own->origin());
    return Next::Stop;
  }

  Next AtNode(Node &node, Output &state) override {
    if (&node == alloca_ ||
        (&node != &reader_ && isEqual_(node) && Encloses(node.region(), *before_)))
      return Record(node);
    // What has no name yet may be in another alloca, and is not written before that.
    if (Is<AllocaOperation>(&node))
      return alloca_ ? Next::Stop : Next::GiveUp;
    if (!wanted_.MayBeWrittenBy(node))
      return Next::GoOn;
    if (IsOnForeignState(node, state, alloca_))
      return Next::Stop;
    return IsPlainAccess(&node) || BlockWrite::Of(&node) ? Record(node) : Next::GiveUp;
  }

  Next AtEntry(Output &state) override {
    return alloca_ && !MayStandFor(state, *alloca_) ? Next::Stop : Next::GiveUp;
  }

  Next AtLoopHead(const ThetaNode &theta) override {
    if (!Encloses(theta.body(), reader_.region()))
      return Next::GoOn;
    // Addresses can be compared across iterations only if this one is the same in all.
    Output &base = wanted_.location().address.base();
    if (Encloses(theta.body(), base.region()) && !ConstantOperationOf(base))
      return Next::GiveUp;
    if (Encloses(theta.body(), *before_))
      before_ = &theta.region();
    return Next::GoOn;
  }

  Next Record(Node &access) {
    const Node *earlier = std::exchange(found_, &access);
    return !earlier || earlier == &access ? Next::Stop : Next::GiveUp;
  }

  const Node &reader_;
  AliasQuery wanted_;
  ::llvm::function_ref<bool(const Node &)> isEqual_;
  Node *alloca_;
  /// A node in this region, or in one around it, has run before the reader whenever the walk gets
  /// to it.
  const Region *before_;
  Node *found_ = nullptr;
};

/// Gives up at the first node within a loop that may change what a reader gets.
class WritesInLoop final : public StateWalk {
public:
  WritesInLoop(const Node &reader, const ThetaNode &loop)
      : StateWalk(MaxStatesInLoop), reader_(reader), loop_(loop) {
    const Footprint footprint = Footprint::Of(reader);
    readsOther_ = footprint.readsOther;
    for (const Footprint::Part &part : footprint.parts)
      reads_.emplace_back(reader, part.bytes.bounds).Within(loop.region());
  }

  bool HasInvariantAddresses() const {
    return std::ranges::none_of(reads_, [&](const AliasQuery &read) {
      Output &base = read.location().address.base();
      return Encloses(loop_.body(), base.region()) && !ConstantOperationOf(base);
    });
  }

  const Node *writer() const { return writer_; }

private:
  Next AtState(Output &state) override {
    return Encloses(loop_.body(), state.region()) ? Next::GoOn : Next::Stop;
  }

  Next AtNode(Node &node, Output &state) override {
    const auto isWritten = [&](const AliasQuery &read) {
      return read.MayBeWrittenBy(node) && !IsOnForeignState(node, state, AllocaOf(read.location()));
    };
    if ((readsOther_ && MayWriteOther(node)) || std::ranges::any_of(reads_, isWritten))
      writer_ = &node;
    return writer_ ? Next::GiveUp : Next::GoOn;
  }

  Next AtEntry(Output & /*state*/) override { return Next::Stop; }

  bool MayWriteOther(const Node &node) const {
    const Footprint footprint = Footprint::Of(node);
    // An observable node may write memory that the program cannot name, and that no mark shows.
    return footprint.mayResume || (footprint.isObservable && !OnlyMayNotEnd(node)) ||
           (footprint.Writes() && MayWriteWhatIsTouched(node, reader_));
  }

  const Node &reader_;
  const ThetaNode &loop_;
  bool readsOther_;
  ::llvm::SmallVector<AliasQuery, 2> reads_;
  const Node *writer_ = nullptr;
};

/// Goes back from a load to an access of the same bytes, and notes the first write on the way.
class ClobberSearch final : StateWalk {
public:
  explicit ClobberSearch(const Node &load)
      : StateWalk(MaxStatesVisited), load_(load), read_(load) {}

  std::optional<Clobber> Find() {
    From(load_);
    return found_.access && found_.writer ? std::optional(found_) : std::nullopt;
  }

private:
  Next AtNode(Node &node, Output &state) override {
    if (Is<AllocaOperation>(&node) || &node == &load_)
      return Next::Stop;
    if (IsAccessTo(node, read_.location().address, AccessedType(load_))) {
      if (!Encloses(node.region(), load_.region()))
        return Next::GoOn;
      found_.access = &node;
      return Next::Stop;
    }
    if (!found_.writer && !Is<LifetimeOperation>(&node) && read_.MayBeWrittenBy(node) &&
        !IsOnForeignState(node, state, AllocaOf(read_.location())))
      found_.writer = &node;
    return Next::GoOn;
  }
  Next AtEntry(Output & /*state*/) override { return Next::Stop; }
  /// What happens from one iteration to the next is a question for `FindWriteInLoop`.
  Next AtLoopHead(const ThetaNode &theta) override {
    return Encloses(theta.body(), load_.region()) ? Next::Stop : Next::GoOn;
  }

  const Node &load_;
  AliasQuery read_;
  Clobber found_{};
};

/// Gives up at the first node since an earlier one that may write or free some bytes.
class WritesSince final : public StateWalk {
public:
  WritesSince(const Node &earlier, const Location &location)
      : StateWalk(MaxStatesVisited), earlier_(earlier), watched_(earlier, location) {}

private:
  Next AtNode(Node &node, Output & /*state*/) override {
    if (&node == &earlier_)
      return Next::Stop;
    if (Is<AllocaOperation>(&node) || MayChange(node))
      return Next::GiveUp;
    AddStatesOf(node);
    return Next::Stop;
  }
  Next AtEntry(Output & /*state*/) override { return Next::GiveUp; }
  Next AtLoopHead(const ThetaNode &theta) override {
    return Encloses(theta.body(), earlier_.region()) ? Next::GiveUp : Next::GoOn;
  }

  bool MayChange(const Node &node) const {
    return Is<StoreNonVolatileOperation>(&node)
               ? watched_.MayBeReplacedBy(node)
               : watched_.MayBeWrittenBy(node) || watched_.MayBeEndedBy(node);
  }

  const Node &earlier_;
  AliasQuery watched_;
};

/// Gives up at the first node in the function that may write what a load reads.
class WritesSinceEntry final : public StateWalk {
public:
  explicit WritesSinceEntry(const Node &load) : StateWalk(MaxStatesInLoop), read_(load) {}

private:
  Next AtNode(Node &node, Output & /*state*/) override {
    return read_.MayBeWrittenBy(node) ? Next::GiveUp : Next::GoOn;
  }
  Next AtEntry(Output & /*state*/) override { return Next::Stop; }

  AliasQuery read_;
};

/// Whether the node loads or stores some bytes of the object that the pointer is in.
bool AccessesThrough(const Node &node, const Output &pointer) {
  if (!IsPlainLoadOrStore(&node) || LocationOf(node).size.value_or(0) == 0)
    return false;
  Output *address = &TraceThroughBarriers(node.operand(0));
  while (address != &pointer && Is<GetElementPtrOperation>(address->node()) &&
         (FlagsOf(*address) & flag::InBounds))
    address = &TraceThroughBarriers(GetElementPtrOperation::Base(*address->node()));
  return address == &pointer;
}

/// Gives up on the first way that has no access through a pointer.
class AccessOnEveryWay final : public StateWalk {
public:
  explicit AccessOnEveryWay(const Output &pointer)
      : StateWalk(MaxStatesToAccess), pointer_(pointer) {}

private:
  Next AtNode(Node &node, Output & /*state*/) override {
    if (AccessesThrough(node, pointer_))
      return Next::Stop;
    return Is<AllocaOperation>(&node) || &node == pointer_.node() ? Next::GiveUp : Next::GoOn;
  }
  Next AtEntry(Output & /*state*/) override { return Next::GiveUp; }

  const Output &pointer_;
};

/// Gives up at the first node that may have freed an object, or let another thread do so.
class Deallocations final : public StateWalk {
public:
  explicit Deallocations(const Output &object) : StateWalk(MaxStatesInLoop), object_(object) {}

private:
  Next AtNode(Node &node, Output & /*state*/) override {
    // An object is freed as a whole, so it was there at its last access.
    if (AccessesThrough(node, object_))
      return Next::Stop;
    if (!IsPlainAccess(&node) && Footprint::Of(node).MayFree())
      return Next::GiveUp;
    AddStatesOf(node);
    return Next::Stop;
  }
  Next AtEntry(Output & /*state*/) override { return Next::Stop; }

  const Output &object_;
};

} // namespace

Node *FindLastAccess(const Node &load) {
  const Location location = LocationOf(load);
  const auto isEqual = [&](const Node &node) {
    return Is<LoadNonVolatileOperation>(&node) &&
           IsAccessTo(node, location.address, AccessedType(load));
  };
  return LastAccess(load, location, isEqual).Find();
}

Node *FindLastAccess(const Node &reader, const Location &location,
                     const std::function<bool(const Node &)> &isEqual) {
  return LastAccess(reader, location, isEqual).Find();
}

bool IsUnchangedInLoop(const Node &reader, const ThetaNode &theta) {
  WritesInLoop walk(reader, theta);
  return walk.HasInvariantAddresses() && walk.From(reader);
}

const Node *FindWriteInLoop(const Node &reader, const ThetaNode &theta) {
  WritesInLoop walk(reader, theta);
  return walk.HasInvariantAddresses() && !walk.From(reader) ? walk.writer() : nullptr;
}

std::optional<Clobber> FindClobber(const Node &load) {
  return ClobberSearch(load).Find();
}

bool IsUnchangedBetween(const Node &earlier, const Node &later, const Location &location) {
  return Encloses(earlier.region(), later.region()) && WritesSince(earlier, location).From(later);
}

bool IsUnchangedSinceEntry(const Node &load) {
  return WritesSinceEntry(load).From(load);
}

bool StoresWhatIsThere(const Node &store) {
  const Node *load = TraceOrigin(StoreOperation::StoredValueInput(store).origin()).node();
  // With another tag, the store would give the bytes a new type.
  return Is<LoadNonVolatileOperation>(load) && IsSameAddress(load->operand(0), store.operand(0)) &&
         MetadataOf<TypeTag>(load->annotations) == MetadataOf<TypeTag>(store.annotations) &&
         IsUnchangedBetween(*load, store, LocationOf(store));
}

bool IsAccessedBefore(const Node &node, const Output &pointer) {
  return std::ranges::any_of(
             node.inputs(), [](const Input &input) { return Is<MemoryStateType>(input.type()); }) &&
         AccessOnEveryWay(pointer).From(node);
}

bool IsReadableAt(const Node &node, const Address &address, const Type &accessed) {
  return address.IsWithinAlloca(accessed) || address.IsWithinGlobal(accessed) ||
         (address.IsWithinReadableParameter(accessed) && Deallocations(address.base()).From(node));
}

} // namespace jlm::llvm
