#pragma once

#include "rvsdg/Definitions.hpp"

namespace jlm::llvm {

/// The flag of a lambda whose blocks the back end is to tidy once it has made them. Without it, the
/// output has an instruction for each node that makes code.
constexpr rvsdg::Flags TidyBlocks = 1U << 31U;

inline bool AsksForTidyBlocks(const rvsdg::Node &node) {
  return Is<rvsdg::LambdaNode>(&node) && (node.annotations.flags & TidyBlocks) != 0;
}

} // namespace jlm::llvm
