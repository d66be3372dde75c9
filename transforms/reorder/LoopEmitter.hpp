#pragma once

#include "transforms/reorder/Estimate.hpp"
#include "transforms/reorder/StatementEmitter.hpp"

namespace jlm::transforms {

/// Makes the loops and guards of a legal schedule, in the region of `memory`.
class LoopEmitter {
public:
  LoopEmitter(const Estimator &estimator, const Schedule &schedule, Prologue &prologue, Output &io,
              Output &memory, double minParallelWork);

  /// Gives what stands for the outputs of the nest's roots.
  Outputs Emit(const Assumptions &assumptions);

private:
  using Range = Scan::Range;
  using Ends = Counters::Ends;
  /// Makes the body for the value of a counter, and gives the counter's next value.
  using Body = ::llvm::function_ref<Output &(Output &)>;

  void Emit(const Schedule &steps, const Scan &scan);
  void EmitRow(std::span<const Step> row, const Scan &scan);
  void EmitLoop(const Step &loop, const Scan &scan);
  void EmitJammed(const Step &loop, const Scan &scan, const Range &range, Ends ends);
  /// A loop for vectors. Its core runs without guards, and the fringes before and after with them.
  void EmitWithCore(const Step &loop, const Scan &scan, const Range &range, Ends ends);
  void EmitCore(const Step &loop, const Scan &inside, Ends ends);
  /// Goes through a range that is not empty, by steps of `width`. `flags` are for its thetas.
  void EmitSteps(const Step &loop, const Scan &inside, Ends ends, uint32_t width, Flags flags = 0);
  void EmitAroundPivot(const Step &loop, const Scan &inside, Ends ends);
  void EmitWavefront(const Step &loop, const Scan &scan, const Range &range, Ends ends);
  /// Calls `emit` for a version on several threads and for one without, behind a test of the work.
  void EmitVersions(const Step &loop, const Scan &inside, Output &numSteps,
                    ::llvm::function_ref<void(Flags)> emit);

  /// A theta that counts from the first point to the end. `mayPassEnd` if it need not meet that.
  rvsdg::ThetaNode &Count(const Step &loop, Ends ends, bool mayPassEnd, Body body);
  void EmitIteration(const Step &loop, const Schedule &body, const Scan &inside);
  /// An i1: whether the range has any points.
  Output &Runs(const Range &range, Ends ends);
  Output &NumSteps(Ends ends, uint32_t width) const;
  Output &PositionOf(Output &step, Ends ends, uint32_t width) const;
  Output &SuccessorOf(Output &number) const;
  Node &If(Output &condition, ::llvm::function_ref<void()> fill);
  /// How many points the range has, by the profile.
  std::optional<double> LengthOf(const Step &loop) const;
  bool KeepsHints(const Step &loop) const;

  const Estimator &estimator_;
  double minParallelWork_;
  const Schedule &schedule_;
  const Nest &nest_;
  Arrangement arrangement_;
  rvsdg::StructuredBuilder builder_;
  Counters counters_;
  RowMemory memory_;
  StatementEmitter emitter_;
  /// For each axis, the most points that the loops so far leave to those further in.
  std::array<double, MaxNestDepth> longest_;
  bool isInFringe_ = false;
};

} // namespace jlm::transforms
