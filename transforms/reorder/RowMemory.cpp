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

/// Each takes a register.
constexpr size_t MaxForwarded = 12;
constexpr size_t NoAxis = MaxNestDepth;

/// Gives the node what is known of the access, if that is of the same kind.
void Annotate(Node &node, const NestAccess *access) {
  if (!access || access->isStore != Is<StoreNonVolatileOperation>(&node))
    return;
  Module &module = ModuleOf(node.region());
  node.annotations = ForDuplicate(access->node->annotations, module);
}

} // namespace

Stream Stream::Of(const AffineValue &value, const Coordinates &coordinates, const Copy &copy) {
  Stream stream{value.Array(), coordinates.InAxes(value.offset)};
  if (value.row)
    stream.row = coordinates.InAxes(value.row->offset);
  return stream.In(copy);
}

Stream Stream::In(const Copy &copy) const {
  return {base, InCopy(offset, copy), row ? std::optional(InCopy(*row, copy)) : std::nullopt};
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
  for (const Forwarded &forwarded : forwarded_) {
    if (forwarded.store.IsSameAs(slot))
      builder_.Write(forwarded.value, value);
  }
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

void RowMemory::AroundLoop(std::span<const Slot> slots, size_t axis, Output &first,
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
                      return !isOwn(other) && MayMeet(own, other, axis, {});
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
  AddForwarded(others, axis, first);
  makeLoop(std::ranges::none_of(others, [&](const Slot *a) {
    return std::ranges::any_of(others, [&](const Slot *b) {
      return MayMeet(*a, *b, axis, distance::Later) || MayMeet(*a, *b, axis, distance::Earlier);
    });
  }));
  for (Held &held : held_)
    held.isPinned = false;
  for (Row &row : rows_)
    row.isPinned = false;
  forwarded_.clear();
  Flush();
}

void RowMemory::AddForwarded(std::span<const Slot *const> slots, size_t axis, Output &first) {
  const auto isPlain = [](const Slot *slot, bool isStore) {
    return slot->access && !slot->access->isConditional && slot->access->isStore == isStore;
  };
  Copy next{};
  next[axis] = 1;
  bool isRecurrence = false;
  for (const Slot *const &load : slots) {
    const auto isSource = [&](const Slot *store) {
      return isPlain(store, true) && store->type == load->type &&
             store->stream == load->stream.In(next);
    };
    const auto source = std::ranges::find_if(slots, isSource);
    const auto interferes = [&](const Slot *other) {
      return other->access && other->access->isStore && !isSource(other) &&
             std::ranges::any_of(slots, [&](const Slot *same) {
               return same->IsSameAs(*load) && MayFlow(*other, *same, axis, {0, 1});
             });
    };
    const auto isKnown = [&](const Forwarded &known) { return known.load.IsSameAs(*load); };
    if (!isPlain(load, false) || source == slots.end() || !load->stream.MovesAlong(axis) ||
        forwarded_.size() == MaxForwarded || std::ranges::any_of(slots, interferes) ||
        std::ranges::any_of(forwarded_, isKnown))
      continue;
    forwarded_.push_back({*load, **source, builder_.Declare(*load->type)});
    isRecurrence = isRecurrence || &load < &*source;
  }
  if (!isRecurrence)
    forwarded_.clear();
  counters_.With(AxisOf(axis), first, [&] {
    for (const auto &[load, store, value] : forwarded_)
      builder_.Write(value, Load(load));
    Flush();
  });
}

void RowMemory::BeginIteration() {
  for (const auto &[load, store, value] : forwarded_) {
    held_.push_back({load, builder_.Declare(*load.type)});
    builder_.Write(held_.back().value, builder_.Read(value));
  }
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

bool RowMemory::MayFlow(const Slot &source, const Slot &sink, size_t axis,
                        Interval distance) const {
  const auto matches = [&](const Distances *distances) {
    return ::llvm::all_of(::llvm::enumerate(*distances), [&](const auto &entry) {
      const auto &[along, possible] = entry;
      return along == axis ? possible.least <= distance.most && distance.least <= possible.most
                           : possible.Contains(sink.copy[along] - source.copy[along]);
    });
  };
  const auto found = distances_.find({source.access, sink.access});
  return found != distances_.end() && std::ranges::any_of(found->second, matches);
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
    const bool meets = &held != except && !held.isPinned && MayMeet(held.slot, slot, NoAxis, {});
    if (meets)
      WriteBack(held);
    if (!meets || !isWrite)
      kept.push_back(std::move(held));
  }
  held_ = std::move(kept);
}

} // namespace jlm::transforms
