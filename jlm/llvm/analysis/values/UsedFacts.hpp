#pragma once

#include "jlm/llvm/analysis/values/FloatFacts.hpp"
#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/analysis/values/PointerFacts.hpp"

#include <variant>

namespace jlm::llvm {

/// While it lives, it keeps the answers that this thread gets about values. A proof of a rewrite
/// may then assume just what the rule was told.
class UsedFacts {
public:
  struct NoPoison {};
  struct Answer {
    /// The facts hold whenever this runs.
    const Region *region;
    Output *value;
    std::variant<IntegerFacts, PointerFacts, FloatFacts, NoPoison> facts;
  };

  UsedFacts() : outer_(std::exchange(current_, this)) {}
  UsedFacts(const UsedFacts &) = delete;
  UsedFacts &operator=(const UsedFacts &) = delete;
  ~UsedFacts() { current_ = outer_; }

  /// Gives the facts back.
  template <class Facts>
  static Facts Note(const Region &region, Output &value, Facts facts) {
    if (current_)
      current_->answers_.push_back({&region, &value, facts});
    return facts;
  }
  static bool IsListening() { return current_ != nullptr; }

  const std::vector<Answer> &answers() const { return answers_; }

private:
  static inline thread_local UsedFacts *current_ = nullptr;

  UsedFacts *outer_;
  std::vector<Answer> answers_;
};

} // namespace jlm::llvm
