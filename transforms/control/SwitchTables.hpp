#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Replaces a gamma that only chooses integer constants, for dense cases, by loads from tables.
void ConvertSwitchesToTables(PassContext &context);

} // namespace jlm::transforms
