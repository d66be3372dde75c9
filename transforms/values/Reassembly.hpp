#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Where a vector or a struct is put together from the parts of another, on all ways or on some,
/// uses that other one. Clang takes each exception apart, and puts it together again to resume it.
/// And a call whose result goes through a local variable is then still the function's last.
void Reassemble(PassContext &context);

} // namespace jlm::transforms
