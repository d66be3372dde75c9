#pragma once

#include "jlm/llvm/ir/RunFacts.hpp"
#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/Module.h>

#include <mutex>

namespace jlm::frontend {

/// Answers the interpreter's questions from an LLVM module.
class LlvmRunFacts : public RunFacts {
public:
  LlvmRunFacts(const ir::Module &module, std::mutex &contextMutex)
      : target_(module), mutex_(contextMutex) {}

  std::string TargetTriple() const override { return target_.getTargetTriple().str(); }
  Passing PassingOf(Handle attributes, size_t argument) const override;
  Global FactsOf(const Symbol &symbol) const override;
  std::optional<AddressSum> SumOf(Handle constant) const override;

private:
  const ir::Module &target_;
  /// LLVM's data layout fills a cache as it answers.
  std::mutex &mutex_;
};

} // namespace jlm::frontend
