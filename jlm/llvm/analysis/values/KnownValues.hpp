#pragma once

// What is known of comparisons and choices.

#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"

namespace jlm::llvm {

/// Whether it is an integer constant or null, or a choice of such by selects up to so deep. The
/// result of `<=>` has two levels.
bool IsChoiceOfConstants(Output &value, size_t depth);

/// The values that stand in the relation to some value with those facts.
::llvm::ConstantRange RangeAllowedBy(Relation relation, const IntegerFacts &limit);

/// The result of a comparison of scalars, if it is the same whenever its region runs.
std::optional<bool> KnownResult(const Node &comparison);

/// Whether the loop is sure to end in its first iteration.
bool NeverRepeats(const rvsdg::ThetaNode &theta);

} // namespace jlm::llvm
