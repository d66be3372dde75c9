// How `Tracer` finds what memory holds.

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/analysis/memory/StateWalk.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/provenance/ObjectUsage.hpp"
#include "transforms/provenance/Tracer.hpp"

namespace jlm::transforms::provenance {

/// Follows a node's memory states backwards on all ways, each to the last write of some bytes.
/// Those writes must agree.
class ContentsWalk final : StateWalk {
public:
  /// The bytes count from `base`. `asker` is the node that wants them.
  ContentsWalk(Tracer &tracer, const Node &asker, Output &base, const Bytes &bytes)
      : StateWalk(SIZE_MAX), tracer_(tracer), asker_(asker), base_(base), bytes_(bytes),
        object_(Address(base).object()), own_(tracer.PrivateObjectOf(object_)),
        query_(QueryFor(asker, base)), result_(Undefined(bytes.width)) {}

  /// What the bytes are when `node` begins.
  Provenance Before(const Node &node) {
    nesting_.emplace(tracer_);
    From(node);
    return result_;
  }

private:
  /// Only a load has a type and classes that hold of the bytes.
  static AliasQuery QueryFor(const Node &asker, Output &base) {
    const Location whole{Address(base), std::nullopt};
    return IsPlainAccess(&asker) ? AliasQuery(asker, whole) : AliasQuery(whole);
  }

  Next Found(const Provenance &contents) {
    result_ = Either(result_, contents);
    return result_.kind == Kind::Unknown ? Next::GiveUp : Next::Stop;
  }

  Next AtState(Output & /*state*/) override {
    return nesting_->MayGoOn() ? Next::GoOn : Found(Unknown(TooFar));
  }

  Next AtNode(Node &node, Output &state) override {
    // An alloca's first state is that of fresh memory, or of another object.
    const auto written = Is<AllocaOperation>(&node) ? std::nullopt : WrittenBy(node, state);
    return written ? Found(*written) : Next::GoOn;
  }

  Next AtLoopHead(const rvsdg::ThetaNode &theta) override {
    return Encloses(theta.body(), base_.region()) && !ConstantOperationOf(base_)
               ? Found(Unknown("its address is another in each iteration"))
               : Next::GoOn;
  }

  Next AtEntry(Output & /*state*/) override {
    if (Is<AllocaOperation>(object_.node()) || IsNewObject(object_))
      return Found(Undefined(bytes_.width));
    return Found(ReadAtEntry(tracer_.Of(base_), bytes_));
  }

  /// Nothing if the node leaves the bytes alone.
  std::optional<Provenance> WrittenBy(Node &node, Output &state) const {
    if (&node == object_.node() && !Is<LoadNonVolatileOperation>(&node))
      return Allocated(node);
    if (Is<LifetimeOperation>(&node))
      return IsMarkerOf(&node, query_.location()) ? std::optional(Undefined(bytes_.width))
                                                  : std::nullopt;
    if (const auto *store = As<StoreNonVolatileOperation>(&node)) {
      Output &value = StoreOperation::StoredValueInput(node).origin();
      const auto size = tracer_.module_.layout().StoreSize(store->GetStoredType());
      if (const auto place = PlaceOf(StoreOperation::AddressInput(node).origin(), size))
        return Overlay(node, *place, [&](const Bytes &part) {
          return tracer_.Of(value, part.From(place->first));
        });
    }
    if (const auto write = BlockWrite::Of(&node)) {
      if (const auto place = PlaceOf(write->target.origin(), write->size))
        return Overlay(node, *place, [&](const Bytes &part) {
          return InBlock(node, *write, part.From(place->first));
        });
    }
    if (!MayWrite(node, state))
      return std::nullopt;
    return Unknown(Is<CallOperation>(&node) ? "a call may write it" : "a store may overwrite it");
  }

  /// Where a write lies, if that is known.
  std::optional<Bytes> PlaceOf(Output &address, std::optional<uint64_t> size) const {
    const auto distance = Address(address).DistanceFrom(Address(base_));
    return distance && size && *size < Bytes::Limit ? std::optional(Bytes{*distance, *size})
                                                    : std::nullopt;
  }

  std::optional<Provenance> Overlay(const Node &write, const Bytes &place, Reader written) const {
    if (!place.Overlaps(bytes_))
      return std::nullopt;
    return Piecewise(
        bytes_, place, written,
        [&](const Bytes &part) { return ContentsWalk(tracer_, asker_, base_, part).Before(write); },
        tracer_.layout_);
  }

  Provenance InBlock(const Node &node, const BlockWrite &write, const Bytes &part) const {
    if (!write.IsFill())
      return tracer_.At(node, write.source.origin(), part.first, part.width);
    const Provenance byte = tracer_.Of(write.source.origin());
    return byte.kind == Kind::Constant ? Number(APInt::getSplat(part.width * 8, byte.bits))
                                       : Unknown("it is filled with a byte that varies");
  }

  Provenance Allocated(const Node &node) const {
    if (!IsNewObject(object_) || !InfoOf(&node).Has(trait::Allocates))
      return Unknown("it is in memory that a call has given");
    return Calls(&node, Builtin::Calloc) ? Zero(bytes_.width) : Undefined(bytes_.width);
  }

  bool MayWrite(Node &node, Output &state) const {
    const auto *call = As<CallOperation>(&node);
    // By its second return, the function itself may have written anything.
    if (call && call->site().effects.isPinned)
      return true;
    if (own_)
      return own_->MayWrite(node, &base_ == &object_ ? bytes_ : Bytes::All());
    if (Is<AllocaOperation>(object_.node()) && !IsPlainAccess(&node) &&
        !MayStandFor(state, *object_.node()))
      return false;
    return query_.MayBeWrittenBy(node);
  }

  Tracer &tracer_;
  const Node &asker_;
  Output &base_;
  Bytes bytes_;
  Output &object_;
  PrivateObject *own_;
  AliasQuery query_;
  std::optional<Tracer::Nesting> nesting_;
  Provenance result_;
};

Provenance Tracer::At(const Node &node, Output &address, int64_t offset, uint64_t width) {
  const Nesting nesting(*this);
  if (!nesting.MayGoOn() || !function_)
    return Unknown(TooFar);
  const Address parts(address);
  Output *base = &parts.base();
  Bytes bytes{offset + parts.offset(), width};

  const Provenance pointer = Of(*base);
  if (pointer.IsConstant() && pointer.global && pointer.global->isConstant)
    return InGlobal(pointer, bytes);
  // A table of virtual functions holds now what it did at the start.
  if (const Provenance table = Refine(pointer);
      table.IsConstant() && table.global && table.global->isConstant)
    return ReadAtEntry(pointer, bytes);
  // A pointer that has been through memory or a gamma has a plainer name.
  if (pointer.kind == Kind::Local || (pointer.kind == Kind::Argument && pointer.path.empty())) {
    Output &plain =
        pointer.object ? *pointer.object : function_->definition->body().argument(pointer.argument);
    if (&plain.type() == &base->type()) {
      base = &plain;
      bytes.first += pointer.addend;
    }
  }
  if (isFrozen_ && IsParameter(*base) && isFrozen_(base->index(), bytes))
    return ReadAtEntry(Of(*base), bytes);
  return ContentsWalk(*this, node, *base, bytes).Before(node);
}

} // namespace jlm::transforms::provenance
