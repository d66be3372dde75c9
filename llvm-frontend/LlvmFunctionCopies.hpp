#pragma once

#include "jlm/llvm/ir/FunctionCopies.hpp"
#include "llvm-frontend/Vocabulary.hpp"

namespace llvm {
class Function;
}

namespace jlm::frontend {

/// Null for a function that was added to the graph, and is no copy.
ir::Function *FunctionOf(const Symbol &symbol);

/// Declares copies of functions in the LLVM module of their originals.
class LlvmFunctionCopies : public FunctionCopies {
public:
  void Declare(Symbol &copy, const Symbol &original) const override;
  Forwarding ForwardingFrom(const Symbol &function) const override;
};

} // namespace jlm::frontend
