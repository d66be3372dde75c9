#include "transforms/reorder/RowMemory.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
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

RowMemory::RowMemory(const Dependences &dependences, rvsdg::StructuredBuilder &builder,
                     Counters &counters, Output &io, Output &memory)
    : builder_(builder), counters_(counters), io_(io), state_(builder.Declare(memory.type())) {
  SetState(memory);
  for (const auto &[source, sink, directions] : dependences.all)
    directions_[{source, sink}].push_back(&directions);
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
  Settle(slot, slot.access->isStore, nullptr);
}

void RowMemory::Flush() {
  for (Held &held : held_) {
    if (!held.isPinned)
      WriteBack(held);
  }
  std::erase_if(held_, [](const Held &held) { return !held.isPinned; });
}

void RowMemory::AroundLoop(std::span<const Slot> slots, size_t depth,
                           const std::function<void(bool)> &makeLoop) {
  const auto isConditional = [](const Slot &slot) {
    return slot.access && slot.access->isConditional;
  };
  const auto mayBePinned = [&](const Slot &slot) {
    const auto isOwn = [&](const Slot &other) {
      return other.IsSameAs(slot) && !isConditional(other);
    };
    return slot.stream.strides[depth] == 0 && !isConditional(slot) &&
           std::ranges::none_of(slots, [&](const Slot &own) {
             return isOwn(own) && std::ranges::any_of(slots, [&](const Slot &other) {
                      return !isOwn(other) && MayMeet(own, other, Across{depth, true});
                    });
           });
  };
  std::vector<const Slot *> others;
  for (const Slot &slot : slots) {
    if (!isConditional(slot) && Find(slot))
      continue;
    // The loop runs at least once, so the load cannot trap where the loop would not.
    if (mayBePinned(slot))
      Fetch(slot).isPinned = true;
    else
      others.push_back(&slot);
  }
  makeLoop(std::ranges::none_of(others, [&](const Slot *a) {
    return std::ranges::any_of(
        others, [&](const Slot *b) { return MayMeet(*a, *b, Across{depth, false}); });
  }));
  for (Held &held : held_)
    held.isPinned = false;
  Flush();
}

Output &RowMemory::AddressOf(const Slot &slot, Region &region) const {
  Output &address =
      slot.access ? counters_.ValueOf(slot.stream) : counters_.InTile(slot.stream, slot.tileDepth);
  Output &routed = RouteTo(region, address);
  return IOBarrierOperation::Create(routed, RouteTo(region, io_));
}

bool RowMemory::MayMeet(const Slot &a, const Slot &b, std::optional<Across> across) const {
  const auto flows = [&](const Slot &source, const Slot &sink) {
    const auto matches = [&](const Directions *directions) {
      for (size_t depth = 0; depth < directions->size(); ++depth) {
        const Direction actual = sink.copy[depth] == source.copy[depth]  ? Direction::Same
                                 : sink.copy[depth] > source.copy[depth] ? Direction::Later
                                                                         : Direction::Earlier;
        const Direction direction = (*directions)[depth];
        if (across && across->depth == depth ? direction == Direction::Same && !across->includesSame
                                             : direction != actual)
          return false;
      }
      return true;
    };
    const auto found = directions_.find({source.access, sink.access});
    return found != directions_.end() && std::ranges::any_of(found->second, matches);
  };
  return a.access && b.access && (flows(a, b) || flows(b, a));
}

RowMemory::Held *RowMemory::Find(const Slot &slot) {
  const auto held =
      std::ranges::find_if(held_, [&](const Held &h) { return h.slot.IsSameAs(slot); });
  return held == held_.end() ? nullptr : &*held;
}

RowMemory::Held &RowMemory::Fetch(const Slot &slot) {
  Output &address = AddressOf(slot, builder_.region());
  SimpleNode &load = LoadNonVolatileOperation::CreateNode(address, {&state()}, slot.type->shared(),
                                                          slot.alignment);
  Annotate(load, slot.access);
  SetState(load.output(1));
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
