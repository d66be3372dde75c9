#pragma once

#include "rvsdg/rewrite/Rule.hpp"

namespace jlm::rvsdg {

/// While it lives, every rewriter on this thread tries its rules through it.
class RuleWatcher {
public:
  RuleWatcher() : outer_(std::exchange(current_, this)) {}
  RuleWatcher(const RuleWatcher &) = delete;
  RuleWatcher &operator=(const RuleWatcher &) = delete;
  virtual ~RuleWatcher() { current_ = outer_; }

  /// Null if there is none.
  static RuleWatcher *Current() { return current_; }

  /// It must call the rule's `apply`, and give its answer.
  virtual bool Try(const Rule &rule, Node &node) = 0;

private:
  static inline thread_local RuleWatcher *current_ = nullptr;

  RuleWatcher *outer_;
};

} // namespace jlm::rvsdg
