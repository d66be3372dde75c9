#include "transforms/loops/Unroll.hpp"

#include "rvsdg/Copy.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/CodeSize.hpp"
#include "transforms/Normalize.hpp"
#include "transforms/loops/Counters.hpp"

namespace jlm::transforms {
namespace {

constexpr size_t MaxTripCount = 32;
constexpr size_t MaxUnrolledSize = 250;

void Unroll(rvsdg::ThetaNode &theta, size_t tripCount) {
  const rvsdg::InsertBefore position(theta);
  Outputs values = theta.Operands();
  for (size_t i = 0; i < tripCount; ++i) {
    rvsdg::Copier copier;
    for (const Output &pre : theta.body().arguments())
      copier.Substitute(pre, *values[pre.index()]);
    values = copier.CopyContents(theta.body(), theta.region());
    values.erase(values.begin());
  }
  ReplaceNode(theta, values);
}

} // namespace

void UnrollCompletely(PassContext &context) {
  bool changed = false;
  ForEachNode(context.body(), [&](Node &node) {
    auto *theta = As<rvsdg::ThetaNode>(&node);
    const auto tripCount = theta ? TripCount(*theta, MaxTripCount) : std::nullopt;
    if (tripCount && CodeSize(theta->body(), MaxUnrolledSize) * *tripCount <= MaxUnrolledSize &&
        context.changes.TryChange()) {
      Unroll(*theta, *tripCount);
      changed = true;
    }
  });
  if (changed)
    Normalize(context.body(), context.rewriter, context.log);
}

} // namespace jlm::transforms
