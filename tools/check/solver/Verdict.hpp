#pragma once

#include <llvm/ADT/APInt.h>

#include <string>
#include <vector>

namespace jlm::solver {

struct Verdict {
  enum class Kind : uint8_t { Proved, Refuted, Undecided };

  Kind kind;
  /// For a refutation, the smallest inputs on which the two differ, and how they do. Otherwise, why
  /// it is undecided.
  std::string explanation = {};
  /// The bits of the first scalar of each input in that refutation.
  std::vector<::llvm::APInt> inputs = {};
};

constexpr const char *GaveUp = "the solver gave up";

inline Verdict NoModelOf(const std::string &what) {
  return {Verdict::Kind::Undecided, "the solver has no model of " + what};
}

} // namespace jlm::solver
