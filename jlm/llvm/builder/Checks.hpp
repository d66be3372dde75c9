#pragma once

// What the builders check beyond the types of a node's ports, since LLVM would only report it after
// the passes, or not at all. Each throws an `rvsdg::Error`.

#include "jlm/llvm/ir/Module.hpp"
#include "rvsdg/Selector.hpp"

namespace jlm::llvm {

/// The types of the elements, the fields, or the parameters and the result.
Types PartsOf(const Type &type);

/// That the operation is defined on its types, and may stand anywhere in the module's functions.
void CheckOperation(const Module &module, const rvsdg::SimpleOperation &operation);

/// That the indices lead into objects of the type.
void CheckIndices(const Type &type, rvsdg::OutputSpan indices);

void CheckIsCondition(const Type &type);

/// The selector with its negative cases cut to the predicate's width. Each case must fit that, with
/// a sign or without.
rvsdg::Selector CheckedCases(const Type &predicate, const rvsdg::Selector &selector);

/// That no case has more bits than the predicate. Folding would compare all of them, and the
/// lowering only the predicate's.
void CheckSelector(const Type &predicate, const rvsdg::Selector &selector);
/// The same for each gamma and theta in the region.
void CheckSelectors(const Region &region);

/// The interned type. The pointer must not be null, and LLVM must have such a type.
const Type &Checked(const TypePtr &type);

/// That memory can hold a value of the type, as it cannot a function or a state.
void CheckFitsInMemory(const Module &module, const Type &type);

/// That an object of the type has a constant size.
void CheckHasSize(const Module &module, const TypePtr &type);

void CheckIsIn(const Module &module, const Symbol &symbol);

void CheckParameter(const Symbol &function, size_t index);

/// The signature of a symbol that must be a function.
std::shared_ptr<const FunctionType> SignatureOf(const Symbol &function);

/// That the function gives values of those types: one, or none.
void CheckResults(const Symbol &function, const Types &results);

} // namespace jlm::llvm
