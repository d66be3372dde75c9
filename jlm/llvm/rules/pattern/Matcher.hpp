#pragma once

#include "jlm/llvm/rules/Pattern.hpp"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm::pattern {

/// False if the pattern matches no node that has this outline.
bool Admits(const Pattern &pattern, const rvsdg::Outline &outline);

/// A backtracking search for the ways in which a pattern matches a value.
class Matcher {
public:
  enum class Mode : uint8_t { Usual, ScalarsOnly };

  Matcher(const Pattern &pattern, Output &value, Mode mode)
      : mode_(mode), goals_{{&pattern, &value}}, match_(value) {}

  /// Goes on until `accepts` takes one, and says whether it did.
  bool Find(::llvm::function_ref<bool(const Match &)> accepts) {
    accepts_ = accepts;
    return Solve(0);
  }
  const Match &match() const { return match_; }

private:
  bool Solve(size_t goal);
  bool Bind(size_t goal, int name, Output &value);
  bool BindConstant(size_t goal, int name, Output &value, const APInt &bits);
  bool SolveOperation(size_t goal, const Pattern &pattern, Output &value);
  bool SolveOperands(size_t goal, const Pattern &pattern, Node::InputIteratorRange operands);
  bool SolveGep(size_t goal, const Pattern &pattern, const Node &node);

  Mode mode_;
  ::llvm::function_ref<bool(const Match &)> accepts_;
  ::llvm::SmallVector<std::pair<const Pattern *, Output *>, 12> goals_;
  Match match_;
};

} // namespace jlm::llvm::pattern
