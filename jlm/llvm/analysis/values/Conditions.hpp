#pragma once

// What the gammas around a region have tested.

#include "jlm/llvm/ir/operators/Compare.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm {

using Conditions = ::llvm::SmallVector<Comparison, 12>;

/// What holds because the region runs, if it is the arm of a gamma on a comparison.
std::optional<Comparison> ConditionOf(const Region &arm);

/// The comparisons that hold if a truth has that value. It may join several by `&&` or `||`.
void AppendConditionsIf(Output &truth, bool holds, Conditions &conditions);
/// Those that hold because the region runs.
void AppendConditionsOf(const Region &arm, Conditions &conditions);

/// Those of the region and of the nearest ones around it.
Conditions ConditionsIn(const Region &region);

/// Whether a gamma around the value's region has branched on it, and would have taken another arm
/// for that constant.
bool IsRuledOutBySwitch(Output &value, const APInt &constant);

} // namespace jlm::llvm
