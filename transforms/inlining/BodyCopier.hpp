#pragma once

#include "rvsdg/Copy.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Copies the body of one function into another. To a debugger, it is then inlined there.
class BodyCopier : public rvsdg::Copier {
public:
  /// `location` is that of the call, or null.
  BodyCopier(Module &module, Symbol &target, const Symbol &original, Handle location)
      : scope_(module.source().BeginInlining(target, original, location)) {}

  rvsdg::Annotations Adapt(const rvsdg::Annotations &annotations) override {
    return scope_ ? scope_->Adapt(annotations) : annotations;
  }

private:
  bool Adapt(rvsdg::Note &note) override { return !scope_ || scope_->Adapt(note); }

  std::unique_ptr<InlinedScope> scope_;
};

} // namespace jlm::transforms
