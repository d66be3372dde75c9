#pragma once

// What the builders check beyond the types of a node's ports, since LLVM would only report it after
// the passes, or not at all. Each throws an `rvsdg::Error`.

#include "jlm/llvm/ir/Module.hpp"

namespace jlm::llvm {

/// That the operation is defined on its types, and may stand anywhere in a function.
void CheckOperation(const rvsdg::SimpleOperation &operation);

/// That the indices lead into objects of the type.
void CheckIndices(const Type &type, rvsdg::OutputSpan indices);

void CheckIsCondition(const Type &type);

/// The interned type; the pointer must not be null.
const Type &Checked(const TypePtr &type);

/// That an object of the type has a constant size.
void CheckHasSize(const Module &module, const TypePtr &type);

void CheckIsIn(const Module &module, const Symbol &symbol);

void CheckParameter(const Symbol &function, size_t index);

/// The signature of a symbol that must be a function.
std::shared_ptr<const FunctionType> SignatureOf(const Symbol &function);

/// That the function gives values of those types: one, or none.
void CheckResults(const Symbol &function, const Types &results);

} // namespace jlm::llvm
