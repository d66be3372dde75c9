#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Moves each loop that has `history::Parallel` into a function of its own, and runs parts of its
/// range on the threads of the OpenMP runtime. The function around it then has new effects.
void Parallelize(PassContext &context);

} // namespace jlm::transforms
