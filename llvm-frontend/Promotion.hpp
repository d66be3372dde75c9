#pragma once

#include "rvsdg/Port.hpp"

#include <functional>

namespace llvm {
class Instruction;
} // namespace llvm

namespace jlm::frontend {

/// Is told of a load or a store of a promoted local, and of the value that is read or stored.
using PromotionHandler = std::function<void(const ::llvm::Instruction &, const rvsdg::Output &)>;

} // namespace jlm::frontend
