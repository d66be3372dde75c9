#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Tells the code generator, which sees one block at a time, what the analyses know: `nneg`,
/// `disjoint`, `nuw` and `nsw`, and the alignment of vector accesses. A sign extension of what is
/// not negative becomes a zero extension, which is often free.
///
/// Flags tie a node to the tests around it, so this comes after the passes that move nodes.
void InferFlags(PassContext &context);

} // namespace jlm::transforms
