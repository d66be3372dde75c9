#pragma once

#include "rvsdg/Region.hpp"
#include "rvsdg/SideTable.hpp"

namespace jlm::rvsdg {

/// While this observes an arena, a `Rewriter` starts there only from the nodes that have changed
/// since its last run began, and from those a little way after them.
class ChangeTracker final : public Observer {
public:
  explicit ChangeTracker(Arena &arena) : arena_(arena) { arena.SetObserver(this); }
  ChangeTracker(const ChangeTracker &) = delete;
  ChangeTracker &operator=(const ChangeTracker &) = delete;
  ~ChangeTracker() override { arena_.SetObserver(nullptr); }

  /// The one that observes the arena, or null.
  static ChangeTracker *Of(const Arena &arena) {
    return dynamic_cast<ChangeTracker *>(arena.observer());
  }

  /// The next run starts from every node, as the first does.
  void ForgetWhatIsSettled() { knowsChanges_ = false; }
  /// The nodes to start from, by their ids; nothing for all. Changes are then collected afresh.
  std::optional<std::vector<Node *>> TakeUnsettled();

  void OnPlace(Node &node) override;
  void OnConnect(Input &input) override;
  void OnUserLost(Output &output) override;

private:
  /// `reach` says how far after the node others may be affected; 1 is the node alone.
  void Touch(Node *node, uint8_t reach);
  void TouchUser(const Input &user, uint8_t reach);

  Arena &arena_;
  bool knowsChanges_ = false;
  SideTable<Node, uint8_t> reach_;
  std::vector<Node *> touched_;
};

} // namespace jlm::rvsdg
