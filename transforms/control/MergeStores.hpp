#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Turns the stores to one address with which all arms of a gamma end into one store
/// after it. The gamma may then become a select, and a vector needs no mask for the store.
void MergeStores(PassContext &context);

} // namespace jlm::transforms
