#pragma once

#include "transforms/vectorize/VectorLoop.hpp"

namespace jlm::transforms::vectors {

/// The decisions that set one plan for a loop apart from another.
struct Style {
  /// The main loop, and perhaps a smaller or masked one for what that leaves over.
  std::vector<Shape> shapes;
  bool narrows = true;
};

/// A plan for a loop, with what is needed to compare it with others.
struct Candidate {
  /// Nothing if the loop cannot run in that style. The subject must outlive the plan.
  static std::optional<Candidate> Of(const Subject &subject, const Style &style,
                                     std::string &whyNot);

  /// Such as "width 4, interleaved 2 times".
  std::string Describe() const;

  const Subject *subject;
  Style style;
  std::unique_ptr<Plan> plan = std::make_unique<Plan>();
  Loop *mainLoop = nullptr;
  bool hasNarrowed = false;
  size_t numChecks = 0;
  Cost cost = Impossible;
};

} // namespace jlm::transforms::vectors
