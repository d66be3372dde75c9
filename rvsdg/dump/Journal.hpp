#pragma once

#include "rvsdg/Region.hpp"
#include "rvsdg/rewrite/ChangeLog.hpp"

namespace jlm::rvsdg {

/// What one rule did to one node, or what a pass did by itself between two rules.
struct Change {
  /// A node, and how it read before the change if the journal keeps text.
  struct Described {
    Node *node = nullptr;
    std::string text = {};
    /// For a removed one: it went with the gamma or theta around it.
    bool isInner = false;
    /// For a removed one: the nodes that it took its operands from.
    std::vector<const Node *> producers = {};
  };

  struct Replacement {
    const Output *old;
    Output *replacement;
    /// The replacement is a state that the old one's node took, so nothing takes that node's place.
    bool isBypass;
  };

  /// The name of the rule or pass.
  std::string_view cause;
  /// What the rule was applied to. Its node is null for the work of a pass.
  Described subject;
  std::vector<Node *> made;
  std::vector<Described> removed;
  /// What the pass had `dead-node` remove in a sweep of the whole function.
  std::vector<Described> swept;
  std::vector<Replacement> replaced;
};

/// While it lives, it tells who made and removed each node of an arena.
class Journal final : Witness {
public:
  using Handler = std::function<void(const Change &)>;

  /// `onChange` is called only when the graph is whole.
  Journal(Arena &arena, const ChangeLog &log, bool keepsText, Handler onChange);
  Journal(const Journal &) = delete;
  Journal &operator=(const Journal &) = delete;
  ~Journal() override { arena_.SetWitness(nullptr); }

  /// The name must stay valid until `EndPass`.
  void BeginPass(std::string_view name);
  void EndPass() { ReportWorkOfPass(); }

private:
  void OnMake(Node &node) override { pending_.made.push_back(&node); }
  void OnRemove(Node &node) override;
  void OnReplace(const Output &old, Output &replacement) override;
  void BeforeRules(Node &node) override;
  void AfterRules() override;

  Change::Described Describe(Node &node) const;
  bool HasLogGrown() const { return log_.NumChanges() != numChangesSeen_; }
  void ReportWorkOfPass();
  void Report(std::string_view cause);

  Arena &arena_;
  const ChangeLog &log_;
  bool keepsText_;
  Handler onChange_;
  std::string_view pass_;
  size_t numChangesSeen_ = 0;
  Change pending_;
};

/// The change as `--trace-rules` prints them; the journal must keep text.
/// `number` counts as `--bisect-limit` does.
std::string ToTrace(const Change &change, std::string_view function, size_t number);

} // namespace jlm::rvsdg
