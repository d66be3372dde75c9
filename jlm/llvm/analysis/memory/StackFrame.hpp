#pragma once

// The objects in a function's frame: when each is alive, and who can get at it.

#include "jlm/llvm/ir/Module.hpp"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace jlm::llvm {

/// Whether a lifetime marker starts the life of the alloca. If none does, it is always alive.
bool HasLifetimeStart(const Node &alloca);

/// The room that a function's static allocas take, given that the code generator lets those share
/// whose lives do not overlap.
class FrameSize {
public:
  explicit FrameSize(const Symbol &function);

  uint64_t peak() const { return peak_; }
  /// The bytes that are in use at a call which the function had when this was made.
  uint64_t At(const Node &call) const { return atCalls_.lookup(&call); }
  /// Whether the function may return without ending the life of that alloca.
  bool MayStayAlive(const Node &alloca) const { return leftAlive_.contains(&alloca); }

private:
  ::llvm::DenseSet<const Node *> leftAlive_;
  uint64_t peak_ = 0;
  ::llvm::DenseMap<const Node *, uint64_t> atCalls_;
};

/// Tells which loads and stores of a function may go to one of its own allocas.
class LocalObjects {
public:
  explicit LocalObjects(const rvsdg::LambdaNode &function);

  bool MayBeTouchedBy(const Node &access) const;

private:
  ::llvm::DenseSet<const Node *> accesses_;
  /// An address that was read from memory, or that a call gave, may then be one of theirs.
  bool isAnyCaptured_ = false;
};

/// Those of the function's calls whose callee cannot touch its frame: it is given no address in
/// that, and no object that is still alive has escaped before.
std::vector<SimpleNode *> CallsBlindToFrame(const Symbol &function,
                                            std::vector<SimpleNode *> calls);

bool HasDynamicAlloca(const Region &body);

} // namespace jlm::llvm
