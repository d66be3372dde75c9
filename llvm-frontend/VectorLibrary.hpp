#pragma once

// The libraries of mathematical functions on vectors. A function names its own in an attribute, as
// it does its processor, so the choice lasts until it is linked.

#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/Analysis/TargetLibraryInfo.h>

namespace jlm::frontend {

constexpr std::string_view VectorLibraryAttribute = "jlm-vector-library";

/// As `opt -vector-library` spells them.
std::vector<std::string> VectorLibraryNames();
/// The one whose functions the description has; empty if it has none.
std::string_view VectorLibraryIn(const ir::TargetLibraryInfo &described, const ir::Triple &triple);
/// Nothing unless the function names a library.
std::optional<ir::TargetLibraryInfoImpl> VectorLibraryOf(const ir::Function &function);

} // namespace jlm::frontend
