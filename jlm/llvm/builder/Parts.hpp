#pragma once

// What both builders make in the same way.

#include "jlm/llvm/ir/Module.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "rvsdg/Builder.hpp"

namespace jlm::llvm {

using rvsdg::Wire;

/// How a call must be made to fit the function. Throws if the builders cannot call it.
CallSite SiteFor(Module &module, const Symbol &function);

/// A new constant global that holds the text and a zero.
Symbol &DefineString(Module &module, std::string_view text);

/// Throws unless the type is that of a struct or an array.
size_t NumElementsOf(const Type &aggregate);

Types TypesOf(const rvsdg::Wires &values);

} // namespace jlm::llvm
