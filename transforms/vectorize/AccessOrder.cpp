#include "transforms/vectorize/AccessOrder.hpp"

#include "transforms/vectorize/AccessGroups.hpp"
#include "transforms/vectorize/Vectorize.hpp"

namespace jlm::transforms::vectors {
namespace {

/// How many iterations after `first` the other comes to its address, if that is known. It is
/// negative if the other was there before.
std::optional<int64_t> LagOf(const NestAccess &first, const NestAccess &other) {
  const int64_t stride = ConstantStride(first).value_or(0);
  const auto distance = Distance(other, first);
  return stride != 0 && distance && *distance % stride == 0 ? std::optional(*distance / stride)
                                                            : std::nullopt;
}

/// A topological sort that leaves the source's order where it can, and ignores cycles.
class Sorter {
public:
  explicit Sorter(const LoopBody &body) : body_(body), nest_(body.nest()) {}

  void Place(const NestAccess &access) {
    if (!seen_.insert(&access).second)
      return;
    Outputs inputs = body_.ControlsOf(access);
    if (access.isStore)
      inputs.push_back(&body_.StoredBy(access));
    const ValueSet needed = body_.Ancestors(inputs);
    for (const NestAccess &other : nest_.accesses()) {
      if (needed.contains(&other.node->output(0)) || Precedes(other, access))
        Place(other);
    }
    for (const NestAccess *earlier : placed_) {
      if (earlier > &access && nest_.MayAlias(access, *earlier))
        order.swapped.emplace_back(&access, earlier);
    }
    placed_.push_back(&access);
    order.steps.push_back(access.node);
  }

  AccessOrder order;

private:
  bool Precedes(const NestAccess &a, const NestAccess &b) const {
    if (!nest_.MayAlias(a, b))
      return false;
    const int64_t lag = LagOf(a, b).value_or(0);
    if (lag == 0)
      return &a < &b;
    // A load of parts of two vectors that were just stored would wait until they are in the cache.
    return lag > 0 && lag < MaxVectorWidth && (&a < &b || b.isStore);
  }

  const LoopBody &body_;
  const Nest &nest_;
  ::llvm::DenseSet<const NestAccess *> seen_;
  std::vector<const NestAccess *> placed_;
};

} // namespace

AccessOrder AccessOrder::OfSource(const LoopBody &body) {
  return {{body.StepsOf(Root).begin(), body.StepsOf(Root).end()}};
}

AccessOrder AccessOrder::ByDependences(const LoopBody &body) {
  Sorter sorter(body);
  for (const NestAccess &access : body.nest().accesses())
    sorter.Place(access);
  return std::move(sorter.order);
}

} // namespace jlm::transforms::vectors
