#include "transforms/vectorize/slp/Order.hpp"

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"

#include <llvm/ADT/STLExtras.h>

namespace jlm::transforms::vectors {
namespace {

/// How many accesses a bundle may stretch over. Each is compared with all of the bundle's.
constexpr size_t MaxStretch = 128;

/// The plain load or store that gives all its states to this access and to nothing else, or null.
Node *Previous(const Node &access) {
  const auto states = MemoryStateInputs(access);
  Node *previous = states.empty() ? nullptr : states[0].origin().node();
  const auto isFromIt = [&](const Input &state) {
    return state.origin().node() == previous && state.origin().OnlyUser();
  };
  return IsPlainLoadOrStore(previous) && NumMemoryStateInputs(*previous) == states.size() &&
                 std::ranges::all_of(states, isFromIt)
             ? previous
             : nullptr;
}

} // namespace

void Order::Reset(std::span<Node *const> nodes) {
  for (size_t i = 0; i < nodes.size(); ++i)
    positions_[*nodes[i]] = 2 * (i + 1);
}

Node &Order::First(std::span<Node *const> nodes) const {
  return *std::ranges::min(nodes, {}, [&](const Node *node) { return PositionOf(*node); });
}

Node &Order::Last(std::span<Node *const> nodes) const {
  return *std::ranges::max(nodes, {}, [&](const Node *node) { return PositionOf(*node); });
}

void Order::Insert(Node &place, const std::function<void()> &make) {
  const size_t firstNew = place.region().arena().NumNodeIds();
  const rvsdg::InsertBefore before(place);
  make();
  for (Node *node = place.previous(); node && node->id() >= firstNew; node = node->previous())
    positions_[*node] = PositionOf(place) - 1;
}

bool Order::MayBeJoined(std::span<Node *const> accesses) const {
  const bool areStores = Is<StoreNonVolatileOperation>(accesses[0]);
  size_t numLeft = accesses.size();
  Node *current = &Last(accesses);
  for (size_t steps = 0; current && steps < MaxStretch; ++steps, current = Previous(*current)) {
    const auto mustNotPass = [&](Node *own) {
      return (PositionOf(*own) < PositionOf(*current)) == areStores &&
             (areStores ? Conflict(*own, *current) : Conflict(*current, *own));
    };
    if (!::llvm::is_contained(accesses, current)) {
      if (std::ranges::any_of(accesses, mustNotPass))
        return false;
    } else if (--numLeft == 0) {
      return true;
    }
  }
  return false;
}

bool Conflict(Node &earlier, Node &later) {
  if (Is<StoreNonVolatileOperation>(&later))
    return AliasQuery(earlier).Within(earlier.region()).MayBeReplacedBy(later);
  return Is<StoreNonVolatileOperation>(&earlier) &&
         AliasQuery(later).Within(later.region()).MayBeWrittenBy(earlier);
}

} // namespace jlm::transforms::vectors
