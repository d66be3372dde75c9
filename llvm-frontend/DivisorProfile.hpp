#pragma once

namespace jlm::frontend {

/// The metadata with the frequent divisors of a division. It has the form of `!prof` for the sizes
/// of a copy, which LLVM allows only on calls.
constexpr const char *DivisorsName = "jlm.divisors";

} // namespace jlm::frontend
