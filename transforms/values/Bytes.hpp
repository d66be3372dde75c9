#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// If the value is put together from the bytes of one other value in reverse, or from neighbouring
/// bytes of memory, makes the byte swap or the one load that gives it. Null otherwise.
Output *CombineBytes(PassContext &context, Output &value);

} // namespace jlm::transforms
