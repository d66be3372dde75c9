#pragma once

#include "jlm/llvm/ir/Metadata.hpp"
#include "rvsdg/Copy.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Copies the body of one function into another. To a debugger, it is then inlined there.
class BodyCopier : public rvsdg::Copier {
public:
  /// `location` is that of the call, or null.
  BodyCopier(Module &module, Symbol &target, const Symbol &original, Handle location)
      : module_(module), scope_(module.source().BeginInlining(target, original, location)) {}

  rvsdg::Annotations Adapt(const rvsdg::Annotations &annotations) override {
    return ForDuplicate(scope_ ? scope_->Adapt(annotations) : annotations, module_);
  }

protected:
  bool Adapt(rvsdg::Note &note) override { return !scope_ || scope_->Adapt(note); }

private:
  Module &module_;
  std::unique_ptr<InlinedScope> scope_;
};

} // namespace jlm::transforms
