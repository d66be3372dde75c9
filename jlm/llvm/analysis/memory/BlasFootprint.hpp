#pragma once

#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/ir/operators/Blas.hpp"

namespace jlm::llvm {

/// For `Footprint::Of`. The node's sizes and strides give each array its extent.
Footprint FootprintOf(const blas::BlasNode &node);

} // namespace jlm::llvm
