#pragma once

#include "transforms/vectorize/Candidate.hpp"
#include "transforms/vectorize/Estimates.hpp"
#include "transforms/vectorize/Hints.hpp"

namespace jlm::transforms::vectors {

/// Analyses one theta, builds the candidate plans for it, and finds the cheapest. It changes
/// nothing, and holds until the graph changes.
class Planner {
public:
  Planner(const PassContext &context, rvsdg::ThetaNode &theta, const Hints &hints);
  Planner(const Planner &) = delete;
  Planner &operator=(const Planner &) = delete;

  /// Null if there is no plan at all.
  const Candidate *best() const { return best_; }
  const std::string &why_not() const { return whyNot_; }

  // These need a plan.
  Cost ScalarCost(const InnerGain &gain = nullptr) const;
  /// Whether the best is clearly cheaper than the loop as it stands.
  bool Pays() const;
  const LoopBody &body() const { return *body_; }
  const Target &target() const { return *target_; }
  const std::deque<Candidate> &candidates() const { return candidates_; }

private:
  bool Analyse(rvsdg::ThetaNode &theta);
  std::vector<uint32_t> Widths() const;
  /// Keeps the candidate, if there is one in that style.
  const Candidate *Try(const Subject &subject, const Style &style);
  void TryAll(const Assumptions &assumptions);
  void TrySubject(const Assumptions &assumptions, const AccessGroups &groups,
                  const AccessOrder &order);
  void TryWidth(const Subject &subject, uint32_t width);
  // These refine the best.
  void Interleave();
  void TryMaskedTail();
  uint32_t InterleaveFor(const Candidate &candidate) const;
  Style WithInterleave(const Candidate &candidate, uint32_t interleave) const;

  const PassContext &context_;
  Hints hints_;
  std::string whyNot_;
  std::optional<Nest> nest_;
  std::optional<LoopBody> body_;
  std::unique_ptr<CarriedValues> carried_;
  const Target *target_ = nullptr;

  std::deque<Subject> subjects_;
  std::deque<Candidate> candidates_;
  const Candidate *best_ = nullptr;
};

} // namespace jlm::transforms::vectors
