#pragma once

#include "jlm/llvm/ir/Vocabulary.hpp"

#include <functional>

namespace jlm::llvm {

/// Whether `accepts` holds for every user of the address and of those that are computed from it.
/// Routing, barriers and address arithmetic are not shown to it.
bool AllAddressUsers(const Output &address, const std::function<bool(Input &)> &accepts);

/// Whether it is the address that a plain load or a block copy reads.
bool IsReadSource(const Input &user);

/// Whether it is the address that a plain store, a block copy or a block fill writes.
bool IsWriteTarget(const Input &user);

} // namespace jlm::llvm
