#pragma once

// Making vectors and taking them apart. New nodes go into the region of their operands.

#include "jlm/llvm/ir/Target.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms::vectors {

/// Which lanes a shuffle picks; -1 is poison.
using LaneMap = std::vector<int>;

/// Whether there are vectors of that type which are worth having.
bool IsLaneType(const Type &type);
/// Whether an array of that type has the layout of a vector.
bool IsPackedInMemory(const Type &type, const DataLayout &layout);

const VectorType &VectorOf(const Type &element, size_t width);
const Type &IntegerOf(uint32_t bits);

/// `first`, `first + step`, and so on.
LaneMap Progression(int first, int step, size_t count);

Output &Shuffle(Output &first, Output &second, const LaneMap &lanes);
Output &Shuffle(Output &vector, const LaneMap &lanes);
Output &Extract(Output &vector, size_t lane);
Output &Extract(Output &vector, Output &lane);
Output &Broadcast(Output &scalar, size_t width);
/// A constant if all the scalars are.
Output &Pack(rvsdg::OutputSpan scalars);
/// The vectors have one type.
Output &Concatenate(Outputs parts);

Cost ShuffleCost(const Target &target, const VectorType &operand, const LaneMap &lanes);
Cost ExtractCost(const Target &target, const VectorType &type);
Cost InsertCost(const Target &target, const VectorType &type);

} // namespace jlm::transforms::vectors
