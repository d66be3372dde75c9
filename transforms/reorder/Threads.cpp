#include "transforms/reorder/Threads.hpp"

#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/reorder/Legality.hpp"

#include <llvm/ADT/Sequence.h>

namespace jlm::transforms {
namespace {

using enum Step::Kind;

/// A function without effects may still tell the threads apart, as `pthread_self` does. So does the
/// address of a thread-local variable.
bool MayTellThread(const Statements &statements) {
  const auto tells = [](Node &node) {
    return Is<CallOperation>(&node) && !InfoOf(&node).Has(trait::LaneWise) &&
           InfoOf(&node).otherMemory != OtherMemory::Errno && !Calls(&node, Builtin::Assume);
  };
  return std::ranges::any_of(statements.nest.roots(), [&](const rvsdg::ThetaNode *root) {
    return AnyNode(root->body(), tells);
  });
}

class Marker {
public:
  explicit Marker(const Arrangement &arrangement) : arrangement_(arrangement) {}

  void Visit(Schedule &steps) {
    for (Step &step : steps) {
      if (!step.IsLoop() || OnlyPacks(step))
        continue;
      const auto reason = WhyNot(step);
      if (!reason)
        step.threads = Step::Threads::Many;
      else if (FormsWavefront(arrangement_, step) && WhyNot(step.body[0]) && HasRoom(step))
        step.threads = Step::Threads::Wavefront;
      else if (step.kind != Jammed && step.numVectors == 0)
        Visit(step.body);
      if (step.threads == Step::Threads::One)
        whyNot_ = reason;
    }
  }

  std::optional<std::string_view> why_not() const { return whyNot_; }

private:
  static bool OnlyPacks(const Step &step) {
    return step.kind == Pack || (step.IsLoop() && std::ranges::all_of(step.body, OnlyPacks));
  }

  std::optional<std::string_view> WhyNot(const Step &loop) const {
    if (const auto reason = WhyNotIndependent(arrangement_, loop))
      return reason;
    const auto repeats =
        arrangement_.frame().statements.nest.loops()[loop.id].repeats->AsConstant();
    if (repeats && *repeats < loop.width)
      return "it runs only once";
    return HasRoom(loop) ? std::nullopt : std::optional("its buffers would be in the frame");
  }

  /// Each thread has its buffers on its own stack.
  bool HasRoom(const Step &loop) const {
    const Statements &statements = arrangement_.frame().statements;
    const auto isBuffered = [&](TemporaryId id) {
      return arrangement_.StorageOf(id).tiles != nullptr;
    };
    const auto hasPanel = [&](StatementId id) {
      return arrangement_.PanelOf(id) && arrangement_.IsIn(id, loop);
    };
    return statements.bufferHome == BufferHome::BelowFrame ||
           (::llvm::none_of(::llvm::seq(statements.temporaries.size()), isBuffered) &&
            ::llvm::none_of(::llvm::seq(statements.all.size()), hasPanel));
  }

  const Arrangement &arrangement_;
  std::optional<std::string_view> whyNot_;
};

} // namespace

std::optional<std::string_view> MarkThreads(const Arrangement &arrangement, Schedule &schedule) {
  if (MayTellThread(arrangement.frame().statements))
    return "it has a call whose result may depend on the thread";
  Marker marker(arrangement);
  marker.Visit(schedule);
  return marker.why_not();
}

} // namespace jlm::transforms
