#pragma once

#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/Copy.hpp"
#include "transforms/Steps.hpp"

namespace jlm::transforms {

/// Copies nodes within their function, without what holds only as long as there is one of each.
class Duplicator final : public rvsdg::Copier {
public:
  explicit Duplicator(const Region &region) : module_(ModuleOf(region)) {}

private:
  using Copier::Adapt;
  rvsdg::Annotations Adapt(const rvsdg::Annotations &annotations) override {
    return ForDuplicate(annotations, module_);
  }

  Module &module_;
};

} // namespace jlm::transforms
