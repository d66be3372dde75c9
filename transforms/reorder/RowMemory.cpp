#include "transforms/reorder/RowMemory.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::transforms {
namespace {

/// Gives the node what is known of the access, if that is of the same kind.
void Annotate(Node &node, const NestAccess *access) {
  if (!access || access->isStore != Is<StoreNonVolatileOperation>(&node))
    return;
  Module &module = ModuleOf(node.region());
  node.annotations = ForDuplicate(access->node->annotations, module);
}

} // namespace

Stream Stream::Of(const AffineValue &value, const Coordinates &coordinates, const Copy &copy) {
  Stream stream{value.Array(), InCopy(coordinates.InAxes(value.offset), copy)};
  if (value.row)
    stream.row = Of(*value.row, coordinates, copy).offset;
  return stream;
}

RowMemory::RowMemory(const Frame &frame, rvsdg::StructuredBuilder &builder, Counters &counters,
                     Output &io, Output &memory)
    : builder_(builder), counters_(counters), io_(io), state_(builder.Declare(memory.type())) {
  SetState(memory);
  for (const Precedence &precedence : frame.precedences) {
    if (const Dependence *dependence = precedence.dependence)
      distances_[{dependence->source, dependence->sink}].push_back(&precedence.distances);
  }
}

Output &RowMemory::Load(const Slot &slot) {
  if (const Held *held = Find(slot))
    return builder_.Read(held->value);
  Settle(slot, false, nullptr);
  return builder_.Read(Fetch(slot).value);
}

void RowMemory::Store(const Slot &slot, Output &value) {
  Settle(slot, true, Find(slot));
  Held *held = Find(slot);
  if (!held)
    held = &held_.emplace_back(Held{slot, builder_.Declare(*slot.type)});
  held->slot = slot;
  held->isDirty = true;
  builder_.Write(held->value, value);
}

void RowMemory::Release(const Slot &slot) {
  if (slot.stream.row)
    RowOf(slot.stream, *slot.access->row);
  Settle(slot, slot.access->isStore, nullptr);
}

void RowMemory::Flush() {
  for (Held &held : held_) {
    if (!held.isPinned)
      WriteBack(held);
  }
  std::erase_if(held_, [](const Held &held) { return !held.isPinned; });
  std::erase_if(rows_, [](const Row &row) { return !row.isPinned; });
}

void RowMemory::AroundLoop(std::span<const Slot> slots, size_t axis,
                           const std::function<void(bool)> &makeLoop) {
  const auto isConditional = [](const Slot &slot) {
    return slot.access && slot.access->isConditional;
  };
  const auto mayBePinned = [&](const Slot &slot) {
    const auto isOwn = [&](const Slot &other) {
      return other.IsSameAs(slot) && !isConditional(other);
    };
    return !slot.stream.MovesAlong(axis) && !isConditional(slot) &&
           std::ranges::none_of(slots, [&](const Slot &own) {
             return isOwn(own) && std::ranges::any_of(slots, [&](const Slot &other) {
                      return !isOwn(other) && MayMeet(own, other, Across{axis, true});
                    });
           });
  };
  std::vector<const Slot *> others;
  for (const Slot &slot : slots) {
    if (slot.stream.row && !slot.stream.row->Has(AxisOf(axis)))
      RowOf(slot.stream, *slot.access->row).isPinned = true;
    if (!isConditional(slot) && Find(slot))
      continue;
    // The loop runs at least once, so the load cannot trap where the loop would not.
    if (mayBePinned(slot))
      Fetch(slot).isPinned = true;
    else
      others.push_back(&slot);
  }
  makeLoop(std::ranges::none_of(others, [&](const Slot *a) {
    return std::ranges::any_of(others,
                               [&](const Slot *b) { return MayMeet(*a, *b, Across{axis, false}); });
  }));
  for (Held &held : held_)
    held.isPinned = false;
  for (Row &row : rows_)
    row.isPinned = false;
  Flush();
}

Output &RowMemory::ValueOf(const Stream &stream, const NestAccess *load) {
  Output *base = stream.row ? RowOf(stream, *load).pointer : stream.base;
  return counters_.ValueOf(stream.offset, base && !stream.row ? &counters_.Hoisted(*base) : base);
}

Output &RowMemory::AddressOf(const Slot &slot, Region &region) {
  Output &address = slot.access ? ValueOf(slot.stream, slot.access->row)
                                : counters_.ValueOf(slot.stream.offset, slot.stream.base);
  Output &routed = RouteTo(region, address);
  return IOBarrierOperation::Create(routed, RouteTo(region, io_));
}

bool RowMemory::MayMeet(const Slot &a, const Slot &b, std::optional<Across> across) const {
  const auto flows = [&](const Slot &source, const Slot &sink) {
    const auto matches = [&](const Distances *distances) {
      return ::llvm::all_of(::llvm::enumerate(*distances), [&](const auto &entry) {
        const auto &[axis, distance] = entry;
        return across && across->axis == axis
                   ? across->includesSame || !distance.IsZero()
                   : distance.Contains(sink.copy[axis] - source.copy[axis]);
      });
    };
    const auto found = distances_.find({source.access, sink.access});
    return found != distances_.end() && std::ranges::any_of(found->second, matches);
  };
  return a.access && b.access && (flows(a, b) || flows(b, a));
}

RowMemory::Row &RowMemory::RowOf(const Stream &stream, const NestAccess &load) {
  const Stream entry{stream.base, stream.row.value()};
  if (const auto known = std::ranges::find(rows_, entry, &Row::entry); known != rows_.end())
    return *known;
  Output &address = ValueOf(entry, nullptr);
  SimpleNode &made = AddLoad(IOBarrierOperation::Create(address, io_state()),
                             AccessedType(*load.node), AlignmentOf(*load.node), &load);
  return rows_.emplace_back(Row{entry, &LoadOperation::LoadedValueOutput(made)});
}

SimpleNode &RowMemory::AddLoad(Output &address, const Type &type, size_t alignment,
                               const NestAccess *access) {
  SimpleNode &load =
      LoadNonVolatileOperation::CreateNode(address, {&state()}, type.shared(), alignment);
  Annotate(load, access);
  SetState(load.output(1));
  return load;
}

RowMemory::Held *RowMemory::Find(const Slot &slot) {
  const auto held =
      std::ranges::find_if(held_, [&](const Held &h) { return h.slot.IsSameAs(slot); });
  return held == held_.end() ? nullptr : &*held;
}

RowMemory::Held &RowMemory::Fetch(const Slot &slot) {
  SimpleNode &load =
      AddLoad(AddressOf(slot, builder_.region()), *slot.type, slot.alignment, slot.access);
  Held &held = held_.emplace_back(Held{slot, builder_.Declare(*slot.type)});
  builder_.Write(held.value, LoadOperation::LoadedValueOutput(load));
  return held;
}

void RowMemory::WriteBack(Held &held) {
  if (!std::exchange(held.isDirty, false))
    return;
  Output &address = AddressOf(held.slot, builder_.region());
  Output &value = builder_.Read(held.value);
  SimpleNode &store =
      StoreNonVolatileOperation::CreateNode(address, value, {&state()}, held.slot.alignment);
  Annotate(store, held.slot.access);
  SetState(store.output(0));
}

void RowMemory::Settle(const Slot &slot, bool isWrite, const Held *except) {
  std::vector<Held> kept;
  for (Held &held : held_) {
    const bool meets = &held != except && !held.isPinned && MayMeet(held.slot, slot);
    if (meets)
      WriteBack(held);
    if (!meets || !isWrite)
      kept.push_back(std::move(held));
  }
  held_ = std::move(kept);
}

} // namespace jlm::transforms
