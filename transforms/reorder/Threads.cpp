#include "transforms/reorder/Threads.hpp"

#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/reorder/Legality.hpp"

#include <llvm/ADT/Sequence.h>

namespace jlm::transforms {
namespace {

using enum Step::Kind;

/// Far enough for a helper's helpers.
constexpr size_t MaxCallDepth = 4;

/// A function without effects may still tell the threads apart, as `pthread_self` does. So does the
/// address of a thread-local variable.
bool MayTellThread(const Region &region, size_t depth = 0) {
  return AnyNode(region, [&](Node &node) {
    if (depth > 0 && std::ranges::any_of(SymbolsNamedBy(node.operation()), &Symbol::isThreadLocal))
      return true;
    if (!Is<CallOperation>(&node) || InfoOf(&node).Has(trait::LaneWise) ||
        InfoOf(&node).otherMemory == OtherMemory::Errno || Calls(&node, Builtin::Assume))
      return false;
    const Symbol *callee = CallOperation::DirectCallee(node);
    return !callee || !callee->lambda() || callee->isInterposable || depth == MaxCallDepth ||
           !ModuleOf(region).MayLookInto(*callee) ||
           MayTellThread(callee->lambda()->body(), depth + 1);
  });
}

class Marker {
public:
  Marker(const Arrangement &arrangement, const Estimator *estimator)
      : arrangement_(arrangement), estimator_(estimator) {}

  void Visit(Schedule &steps) {
    for (Step &step : steps) {
      if (step.IsLoop() && !OnlyPacks(step))
        Mark(step);
    }
  }

  std::optional<std::string_view> why_not() const { return whyNot_; }

private:
  void Mark(Step &loop) {
    const bool mayRepay = !estimator_ || estimator_->MayRepayThreads(arrangement_, loop);
    const auto reason = mayRepay ? WhyNot(loop) : "it has too little work";
    if (!reason)
      loop.threads = Step::Threads::Many;
    else if (mayRepay && FormsWavefront(arrangement_, loop) && WhyNot(loop.body[0]) &&
             HasRoom(loop))
      loop.threads = Step::Threads::Wavefront;
    else if (mayRepay && !loop.IsInnermost() && loop.numVectors == 0 &&
             PivotOf(arrangement_, loop) && HasRoom(loop))
      loop.threads = Step::Threads::AroundPivot;
    else if (mayRepay && loop.kind != Jammed && loop.numVectors == 0)
      Visit(loop.body);
    hasMarked_ = hasMarked_ || loop.threads != Step::Threads::One;
    if (loop.threads == Step::Threads::One &&
        (!hasMarked_ || (loop.axis == 0 && loop.kind == Points && !loop.IsInnermost())))
      whyNot_ = reason;
  }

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
      return !arrangement_.StorageOf(id).tiles.empty();
    };
    const auto hasPanel = [&](StatementId id) {
      return arrangement_.PanelOf(id) && arrangement_.IsIn(id, loop);
    };
    return statements.bufferHome == BufferHome::BelowFrame ||
           (::llvm::none_of(::llvm::seq(statements.temporaries.size()), isBuffered) &&
            ::llvm::none_of(::llvm::seq(statements.all.size()), hasPanel));
  }

  const Arrangement &arrangement_;
  const Estimator *estimator_;
  std::optional<std::string_view> whyNot_;
  bool hasMarked_ = false;
};

} // namespace

std::optional<std::string_view> MarkThreads(const Arrangement &arrangement, Schedule &schedule,
                                            const Estimator *estimator) {
  const auto tellsThread = [](const rvsdg::ThetaNode *root) { return MayTellThread(root->body()); };
  if (std::ranges::any_of(arrangement.frame().statements.nest.roots(), tellsThread))
    return "it has a call whose result may depend on the thread";
  Marker marker(arrangement, estimator);
  marker.Visit(schedule);
  return marker.why_not();
}

} // namespace jlm::transforms
