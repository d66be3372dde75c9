#pragma once

#include "tools/check/solver/Formula.hpp"

#include <unordered_map>

namespace jlm::solver {

/// Makes a formula again from its leaves up.
class Rebuilder {
public:
  /// Takes a part, and its operands as they have been made again.
  using Change = std::function<z3::expr(const z3::expr &, const z3::expr_vector &)>;

  explicit Rebuilder(Change change) : change_(std::move(change)) {}

  z3::expr Rebuilt(const z3::expr &part) {
    if (const auto known = done_.find(part.id()); known != done_.end())
      return *known->second;
    z3::expr_vector operands(part.ctx());
    for (unsigned i = 0; i < part.num_args(); ++i)
      operands.push_back(Rebuilt(part.arg(i)));
    return *done_.emplace(part.id(), Formula(change_(part, operands))).first->second;
  }

private:
  Change change_;
  std::unordered_map<unsigned, Formula> done_;
};

} // namespace jlm::solver
