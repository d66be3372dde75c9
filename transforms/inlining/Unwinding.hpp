#pragma once

#include "transforms/Pass.hpp"

#include <llvm/ADT/DenseSet.h>

namespace jlm::transforms {

/// How a piece of code ended: as the results of an invoke say it.
struct Outcome {
  /// `CallOperation::Returned` or `Unwound`.
  Output *predicate;
  Output *exception;
};

/// Turns unwinding out of a region into ordinary control flow, for code that is inlined at an
/// invoke.
///
/// `throwers` are the nodes in and below the region that let an exception out: invokes whose
/// outcome nothing tests yet, and resumes, which are removed. Whatever follows a thrower comes to
/// stand under a test of its outcome, and each loop around it ends. After unwinding, the region's
/// states are those that the thrower left, and its other results are poison.
Outcome MakeUnwindingExplicit(Region &region, const ::llvm::DenseSet<Node *> &throwers,
                              const Type &exceptionType);

} // namespace jlm::transforms
