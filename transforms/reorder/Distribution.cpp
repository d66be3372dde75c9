#include "transforms/reorder/Distribution.hpp"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/STLExtras.h>

namespace jlm::transforms {
namespace {

/// Which steps of a body must come before which.
struct Order {
  Order(const Statements &statements, const Placement &placement, const Step &loop)
      : follows(loop.body.size(), ::llvm::BitVector(loop.body.size())),
        isRecurrence(loop.body.size()) {
    std::vector<size_t> stepOf(statements.all.size());
    for (size_t i = 0; i < loop.body.size(); ++i) {
      follows[i].set(i);
      const std::span one(&loop.body[i], 1);
      ForEachStep(one, [&](const Step &step) {
        if (!step.IsLoop())
          stepOf[step.id] = i;
      });
    }
    for (const Precedence &precedence : statements.precedences) {
      if (!placement.IsWithin(precedence, loop))
        continue;
      const size_t source = stepOf[precedence.source];
      const size_t sink = stepOf[precedence.sink];
      follows[sink].set(source);
      if (!precedence.isThroughMemory)
        follows[source].set(sink);
      if (sink < source)
        backward.emplace_back(source, sink);
    }
    for (size_t via = 0; via < follows.size(); ++via) {
      for (::llvm::BitVector &earlier : follows) {
        if (earlier[via])
          earlier |= follows[via];
      }
    }
    for (const auto &[source, sink] : backward) {
      if (AreTogether(source, sink))
        isRecurrence.set(source);
    }
  }

  bool AreTogether(size_t a, size_t b) const { return follows[a][b] && follows[b][a]; }

  /// The first step that is left, and that waits for none but those that it stays with.
  size_t FirstReady(const ::llvm::BitVector &left) const {
    return *::llvm::find_if(left.set_bits(), [&](size_t step) {
      return ::llvm::all_of(left.set_bits(), [&](size_t other) {
        return !follows[step][other] || follows[other][step];
      });
    });
  }

  std::vector<::llvm::BitVector> follows;
  std::vector<std::pair<size_t, size_t>> backward;
  ::llvm::BitVector isRecurrence;
};

} // namespace

std::vector<Schedule> SplitBody(const Statements &statements, const Placement &placement,
                                const Step &loop) {
  const Order order(statements, placement, loop);
  std::vector<Schedule> parts;
  bool wasRecurrence = false;
  for (::llvm::BitVector left(loop.body.size(), true); left.any();) {
    ::llvm::BitVector group = order.follows[order.FirstReady(left)];
    group &= left;
    left.reset(group);
    const bool isRecurrence = group.anyCommon(order.isRecurrence);
    if (parts.empty() || !loop.IsInnermost() || isRecurrence != wasRecurrence)
      parts.emplace_back();
    wasRecurrence = isRecurrence;
    for (const size_t step : group.set_bits())
      parts.back().push_back(loop.body[step]);
  }
  return parts;
}

} // namespace jlm::transforms
