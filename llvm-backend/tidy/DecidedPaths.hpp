#pragma once

#include "llvm-backend/Vocabulary.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

namespace jlm::backend {

using BlockSet = ir::SmallSetVector<ir::BasicBlock *, 8>;
using BlockEdge = std::pair<ir::BasicBlock *, ir::BasicBlock *>;

/// The ways to a branch on which its outcome is known. They are found backwards from the branch,
/// following the value that it tests through phis.
struct DecidedPaths {
  /// Looks at blocks with so many instructions in all, and only at those that `mayEnter`.
  static DecidedPaths To(ir::BasicBlock &branch, size_t maxSize,
                         ir::function_ref<bool(ir::BasicBlock &)> mayEnter);

  /// The blocks between the edges that decide for a successor and the branch, with its own.
  BlockSet BlocksFor(const ir::BasicBlock &successor) const;

  /// The edges from which on the outcome is known, each with the successor that will be taken.
  ir::SmallMapVector<BlockEdge, ir::BasicBlock *, 8> deciding;
  /// The edges that only hand the tested value on.
  ir::SmallSetVector<BlockEdge, 8> passing;
  /// The selects of constants that give the value on an edge. As branches they would decide too.
  ir::SmallSetVector<ir::SelectInst *, 4> choices;
};

/// About the instructions that a copy of the block adds.
size_t SizeOfCopy(const ir::BasicBlock &block);

} // namespace jlm::backend
