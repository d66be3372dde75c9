#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Runs the static constructors in their order, and makes what they write the variables' initial
/// values. One that cannot be run stays, and so do the later ones that it might notice.
///
/// Another module's constructor may run first, so the initial value of a variable that it can name
/// is not read. Like LLVM, this takes it that such a constructor does not use what ours will write.
void RunConstructors(PassContext &context);

} // namespace jlm::transforms
