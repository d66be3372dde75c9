#include "transforms/reorder/Distribution.hpp"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/STLExtras.h>

namespace jlm::transforms {
namespace {

/// Which steps of a body must come before which.
struct Order {
  /// With `byShape`, a temporary binds only statements with the same domain.
  Order(const Arrangement &arrangement, const Step &loop, bool byShape)
      : follows(loop.body.size(), ::llvm::BitVector(loop.body.size())),
        isRecurrence(loop.body.size()) {
    const Frame &frame = arrangement.frame();
    std::vector<size_t> stepOf(frame.of.size());
    for (size_t i = 0; i < loop.body.size(); ++i) {
      follows[i].set(i);
      ForEachStep(std::span(&loop.body[i], 1), [&](const Step &step) {
        if (!step.IsLoop())
          stepOf[step.id] = i;
      });
    }
    for (const Precedence &precedence : frame.precedences) {
      if (!arrangement.IsWithin(precedence, loop))
        continue;
      const size_t source = stepOf[precedence.source];
      const size_t sink = stepOf[precedence.sink];
      follows[sink].set(source);
      if (!precedence.dependence &&
          (!byShape || frame.of[precedence.source].shape == frame.of[precedence.sink].shape))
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

  /// Goes through the cycles in a legal order. One starts a new part if its `kindOf` differs from
  /// that of the one before, or is nothing.
  std::vector<Schedule> Parts(const Step &loop, const auto &kindOf) const {
    std::vector<Schedule> parts;
    std::optional<size_t> lastKind;
    for (::llvm::BitVector left(loop.body.size(), true); left.any();) {
      ::llvm::BitVector group = follows[FirstReady(left)];
      group &= left;
      left.reset(group);
      const std::optional<size_t> kind = kindOf(group);
      if (!kind || std::exchange(lastKind, kind) != kind)
        parts.emplace_back();
      for (const size_t step : group.set_bits())
        parts.back().push_back(loop.body[step]);
    }
    return parts;
  }

  std::vector<::llvm::BitVector> follows;
  std::vector<std::pair<size_t, size_t>> backward;
  ::llvm::BitVector isRecurrence;
};

bool MixesShapes(const Frame &frame, const Step &loop) {
  return loop.kind == Step::Kind::Points && loop.IsInnermost() &&
         frame.RunsOfOneShape(loop.body).size() > 1;
}

Schedule SeparatedIn(const Arrangement &arrangement, const Schedule &steps) {
  const Frame &frame = arrangement.frame();
  Schedule result;
  for (const Step &step : steps) {
    if (!MixesShapes(frame, step)) {
      result.push_back(step.Around(SeparatedIn(arrangement, step.body)));
      continue;
    }
    const auto shapeOf = [&](const ::llvm::BitVector &group) {
      return frame.of[step.body[group.find_first()].id].shape;
    };
    for (Schedule &part : Order(arrangement, step, true).Parts(step, shapeOf)) {
      const LoopId own = frame.of[part[0].id].axes[step.axis].loop;
      result.push_back({step.kind, own, step.axis, 1, std::move(part)});
    }
  }
  return result;
}

} // namespace

std::vector<Schedule> SplitBody(const Arrangement &arrangement, const Step &loop) {
  const Order order(arrangement, loop, false);
  return order.Parts(loop, [&](const ::llvm::BitVector &group) {
    return loop.IsInnermost() ? std::optional<size_t>(group.anyCommon(order.isRecurrence))
                              : std::nullopt;
  });
}

Schedule Separated(const Frame &frame, Schedule schedule) {
  bool isMixed = false;
  ForEachStep(schedule, [&](const Step &step) { isMixed = isMixed || MixesShapes(frame, step); });
  return isMixed ? SeparatedIn(Arrangement(frame, schedule), schedule) : std::move(schedule);
}

} // namespace jlm::transforms
