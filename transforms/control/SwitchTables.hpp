#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Replaces a gamma that only chooses constant numbers or addresses, for dense cases, by loads from
/// tables.
void ConvertSwitchesToTables(PassContext &context);

} // namespace jlm::transforms
