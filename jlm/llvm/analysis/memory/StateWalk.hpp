#pragma once

#include "jlm/llvm/ir/Vocabulary.hpp"
#include "rvsdg/Theta.hpp"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm {

/// Goes back along memory states on all ways: into the arms of gammas, around thetas, and through
/// merges and splits. Each state is visited once. Every question about what came before a node in
/// memory derives from this.
class StateWalk {
public:
  virtual ~StateWalk() = default;

  /// From the states that the node takes. False if it gave up.
  bool From(const Node &node);

protected:
  enum class Next : uint8_t {
    GoOn,
    /// Nothing more is sought on this way.
    Stop,
    GiveUp,
  };

  /// The budget is in states.
  explicit StateWalk(size_t budget) : budget_(budget) {}

  /// Is asked first, for every state.
  virtual Next AtState(Output & /*state*/) { return Next::GoOn; }
  /// For a simple node that does more than arrange states.
  virtual Next AtNode(Node &node, Output &state) = 0;
  /// For the state with which the function starts.
  virtual Next AtEntry(Output &state) = 0;
  /// Before it goes on both before the loop and in the iteration before.
  virtual Next AtLoopHead(const rvsdg::ThetaNode & /*theta*/) { return Next::GoOn; }

  void Add(Output &state);
  void AddStatesOf(const Node &node);

private:
  Next Visit(Output &state);

  size_t budget_;
  ::llvm::SmallPtrSet<Output *, 16> seen_;
  ::llvm::SmallVector<Output *> pending_;
};

} // namespace jlm::llvm
