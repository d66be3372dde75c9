#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Answers no to each `llvm.is.constant` that is still open. It runs once inlining is done.
void AnswerQueries(PassContext &context);

} // namespace jlm::transforms
