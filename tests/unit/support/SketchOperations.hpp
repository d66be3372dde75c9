// The words of the notation in Sketch.hpp that stand for types and simple operations.
#pragma once

#include "jlm/llvm/ir/Module.hpp"

#include <memory>
#include <string>

namespace jlm::tests {

rvsdg::TypePtr TypeNamed(const std::string &name);

/// The flag, or 0 if the word is none.
rvsdg::Flags FlagNamed(const std::string &word);

/// The operation that `word` means for operands of these types. Throws for an unknown word.
std::unique_ptr<rvsdg::Operation> OperationNamed(const std::string &word,
                                                 const rvsdg::Types &operands);

} // namespace jlm::tests
