#pragma once

// The operations that terms and builders have a function for, by LLVM's words.

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"

namespace jlm::python {

template <class Meaning>
using Words = std::vector<std::pair<std::string, Meaning>>;

Words<llvm::BinaryKind> BinaryKinds();
Words<llvm::CastKind> CastKinds();
/// Those on floats begin with an `f`, as in "folt", since "ult" is taken.
Words<llvm::Relation> Relations();

/// For a docstring.
std::string DescriptionOf(llvm::Relation relation);

/// Such as "and_" for "and", and "uadd_sat" for "uadd.sat".
std::string AsIdentifier(std::string word);

} // namespace jlm::python
