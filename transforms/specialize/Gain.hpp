#pragma once

#include "transforms/specialize/Facts.hpp"

namespace jlm::transforms::specialize {

/// What a copy of a function would save by knowing some facts.
struct Gain {
  /// About the cycles for each call of the outermost caller, if each loop runs a few times.
  uint64_t cycles = 0;
  /// The part of that from calls that become direct, and divisions and copies that become simple.
  uint64_t certainCycles = 0;
  /// The facts that it comes from.
  uint64_t sources = 0;
};

/// Whether it is likely to call itself again and again.
bool IsRecursive(const Symbol &function);
/// The number of thetas around a node, and one more if its function is recursive.
size_t LoopDepthOf(const Node &node, const Symbol &function);

/// Estimates gains, in callees too.
class GainEstimator {
public:
  /// False if no facts could gain the function much. This is quick to ask again.
  bool MayGain(const Symbol &function, size_t loopDepth);
  /// `loopDepth` is that of the call.
  Gain GainOf(const Symbol &function, const Facts &facts, size_t loopDepth);

  /// About the number of nodes that all estimates so far have looked at.
  size_t effort() const { return effort_; }

private:
  class Walk;

  /// Kinds of nodes, in the function or below it, as bits.
  unsigned ContentsOf(const Symbol &function);

  ::llvm::DenseMap<const Symbol *, unsigned> contents_;
  size_t effort_ = 0;
};

} // namespace jlm::transforms::specialize
