#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Runs the static constructors in their order, and makes what they write the variables' initial
/// values. One that cannot be run stays, and so do the later ones that it might notice.
///
/// Like LLVM, this takes it that no other module's constructor has touched those variables first.
void RunConstructors(PassContext &context);

} // namespace jlm::transforms
