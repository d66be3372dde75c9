#pragma once

#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/Restrict.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/Copy.hpp"
#include "transforms/Steps.hpp"

namespace jlm::transforms {

/// Copies nodes within their function, without what holds only as long as there is one of each.
class Duplicator final : public rvsdg::Copier {
public:
  /// `loop` is the theta whose body, or a part of that, is copied.
  Duplicator(const Region &region, const Node &loop)
      : module_(ModuleOf(region)), renamer_(region, &loop) {}

private:
  using Copier::Adapt;
  rvsdg::Annotations Adapt(const rvsdg::Annotations &annotations) override {
    rvsdg::Annotations copy = ForDuplicate(annotations, module_);
    renamer_.Restate(annotations, copy);
    return copy;
  }

  Module &module_;
  ActivationRenamer renamer_;
};

} // namespace jlm::transforms
