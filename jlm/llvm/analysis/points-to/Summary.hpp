#pragma once

#include "jlm/llvm/analysis/points-to/Constraints.hpp"

namespace jlm::llvm::points_to {

/// The memory that a node or a function may touch, in the solver's terms. It leaves out constants.
struct Summary {
  struct Part {
    Object object;
    ByteRange bytes;
    Impact impact;
  };

  /// Adds what the other does, but no more than `limit`.
  void Add(const Summary &other, Impact limit = Impact::Writes);
  void Add(const NodeEffects::Access &access, Impact impact, const Solver &solver);
  void DropRepeats();
  /// Drops the parts that say nothing new. If too many are left, it says less.
  void Tidy(const Solver &solver);

  std::vector<Part> parts = {};
  /// What it does to all that has escaped.
  Impact escaped = Impact::None;
  /// The same, and it may call all functions that have.
  Impact outside = Impact::None;
  Impact everything = Impact::None;
};

/// What each function does, with all that it calls.
class Summaries {
public:
  Summaries(const Module &module, const Solver &solver, const Constraints &constraints);

  Summary Of(const NodeEffects &effects) const;
  /// What code outside the module may do to the object, through the functions that it can call.
  Impact ImpactFromOutside(Object object) const;
  /// For an indirect call, the functions that it may run without leaving the module.
  std::vector<const Symbol *> CalleesOf(const NodeEffects &effects) const;

private:
  void FindSharedObjects();
  void Summarize(std::span<const uint32_t> component, bool isRecursive);
  void AddOpenFunctions();
  Summary OfCall(const Node &call, const Symbol &callee) const;

  const Module &module_;
  const Solver &solver_;
  const Constraints &constraints_;
  /// By the index of the symbol.
  std::vector<Summary> functions_;
  /// The objects that a global leads to. Only those can be seen by two calls from outside.
  std::vector<bool> isShared_;
  std::vector<Impact> fromOutside_;
  Impact fromOutsideOnAll_ = Impact::None;
};

} // namespace jlm::llvm::points_to
