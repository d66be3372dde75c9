#pragma once

// What both builders make in the same way.

#include "jlm/llvm/ir/Module.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Builder.hpp"

namespace jlm::llvm {

/// The value is sign-extended or truncated to the type. Throws unless that is an integer type.
IntegerConstantOperation IntegerConstant(const Type &type, int64_t value);

/// A new constant global that holds the text and a zero.
Symbol &DefineString(Module &module, std::string_view text);

/// Throws unless the type is that of a struct or an array.
size_t NumElementsOf(const Type &aggregate);

Types TypesOf(const rvsdg::Wires &values);

} // namespace jlm::llvm
