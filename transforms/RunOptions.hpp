#pragma once

/// \file
/// How passes are run.

#include "transforms/Registry.hpp"

namespace jlm::transforms {

/// The switches that all passes and rules share, besides those of the `ChangeLog`.
struct RunOptions {
  /// Verify the graph after each pass.
  bool verifyEach = false;
  /// Randomize the worklist and the schedule, from this seed.
  std::optional<uint64_t> shuffleSeed = std::nullopt;
  RemarkHandler onRemark = nullptr;
  /// Where the rules and the analyses come from.
  const Registry *registry = &Registry::BuiltIn();
  VectorOptions vectors = {};
  /// How many functions may be optimized at once. The result is the same for any number. With more
  /// than one, your own rules, operations and types must be safe to call from several threads.
  /// Listeners, remarks, plans, shuffling and a limit on the changes make it 1.
  size_t numThreads = 1;
  /// Is asked before each run of a pass that a correct program does not need, and may refuse it.
  /// `function` is null for a module pass. This makes the number of threads 1 too.
  std::function<bool(const Pass &, const Symbol *function)> mayRun = nullptr;
  /// Is called before each run of a pass, and while your rules keep one busy, on any of the
  /// threads. It ends the work by throwing, and the graph then keeps the changes so far.
  std::function<void()> checkCancelled = nullptr;
};

} // namespace jlm::transforms
