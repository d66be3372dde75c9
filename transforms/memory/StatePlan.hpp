#pragma once

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "rvsdg/SideTable.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// A bit for each state of a plan.
using StateSet = uint64_t;

/// Which memory states the nodes of a function or a loop are to take. Two nodes that may touch the
/// same byte always share one.
class StatePlan {
public:
  /// `scope` is the body of the function or the loop.
  StatePlan(const Region &scope, size_t maxStates);

  /// One for each state.
  const std::vector<std::string> &names() const { return names_; }
  StateSet All() const { return ::llvm::maskTrailingOnes<StateSet>(names_.size()); }
  /// For a gamma or a theta, those of all nodes in it.
  StateSet StatesOf(const Node &node) const {
    return &node == scope_.owner() ? All() : statesOfNodes_.Get(node);
  }

private:
  /// Nodes of which the analyses would say the same.
  struct Group {
    bool IsInFrame() const;

    std::vector<const Node *> nodes = {};
    /// For plain accesses. It has a size only if the address is the same all the time.
    std::optional<AliasQuery> query = std::nullopt;
    std::vector<size_t> conflicts = {};
    StateSet states = 0;
  };

  void Collect();
  void FindConflicts();
  void ChooseStates(size_t maxStates);
  void JoinStates();
  /// For a node that is in no group.
  StateSet StatesForOther(const Node &node) const;
  void Record(const Node &node, StateSet states);

  const Region &scope_;
  std::vector<Group> groups_;
  std::vector<const Node *> others_;
  StateSet forOthers_ = 1;
  std::vector<std::string> names_;
  rvsdg::SideTable<Node, StateSet> statesOfNodes_;
};

} // namespace jlm::transforms
