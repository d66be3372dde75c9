#pragma once

#include "jlm/llvm/ir/RunFacts.hpp"
#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/Module.h>

namespace jlm::frontend {

/// Answers the interpreter's questions from an LLVM module.
class LlvmRunFacts : public RunFacts {
public:
  explicit LlvmRunFacts(const ir::Module &module) : target_(module) {}

  std::string TargetTriple() const override { return target_.getTargetTriple().str(); }
  Passing PassingOf(Handle attributes, size_t argument) const override;
  Global FactsOf(const Symbol &symbol) const override;
  std::optional<AddressSum> SumOf(Handle constant) const override;

private:
  const ir::Module &target_;
};

} // namespace jlm::frontend
