#pragma once

/// \file
/// How often the regions of a function run.

#include "jlm/llvm/ir/Vocabulary.hpp"
#include "rvsdg/Definitions.hpp"
#include "rvsdg/Theta.hpp"

#include <unordered_map>

namespace jlm::llvm {

/// How often each region runs for one entry of its function, as LLVM's block frequencies say it.
///
/// Branch weights count where there are any. Otherwise a loop runs 32 times, a way that leads to a
/// crash or an exception is hardly ever taken, one that calls a cold function seldom, and other
/// branches are guessed from their test and their arms. A branch on what an earlier one chose
/// follows that one.
class Frequencies {
public:
  explicit Frequencies(const rvsdg::LambdaNode &function) : Frequencies(function, true) {}
  /// As if the function had no weights.
  static Frequencies Guessed(const rvsdg::LambdaNode &function) { return {function, false}; }

  /// A region that was made later counts as the one around it.
  double Of(const Region &region) const;
  /// For one run of the region around it: the probability of an arm, or the trip count of a body.
  double RelativeOf(const Region &region) const;
  /// How often, for one entry, a branch runs whose way follows from no weights.
  double NumGuesses() const { return numGuesses_; }

private:
  struct Frequency {
    double absolute;
    double relative;
  };

  Frequencies(const rvsdg::LambdaNode &function, bool readsWeights);

  std::unordered_map<const Region *, Frequency> frequencies_;
  double numGuesses_ = 0;
};

/// How often the body runs on average. Nothing unless a profile has seen the loop run.
std::optional<double> ProfiledTripCount(const rvsdg::ThetaNode &loop);

} // namespace jlm::llvm
