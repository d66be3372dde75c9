#include "transforms/loops/LoopEffects.hpp"

#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::transforms {
namespace {

constexpr size_t MaxEffects = 400;

bool Collect(const Region &region, LoopEffects &effects) {
  for (Node &node : region.nodes()) {
    if (const auto *structural = As<rvsdg::StructuralNode>(&node)) {
      for (const Region &inner : structural->subregions()) {
        if (DoesNotReturn(inner))
          effects.mayEndTheRun = true;
        else if (!Collect(inner, effects))
          return false;
      }
    } else if (NumMemoryStateInputs(node) > 0 && !Is<MayNotEndOperation>(&node) &&
               !CombinesStates(&node)) {
      effects.nodes.push_back(&node);
    }
  }
  return effects.nodes.size() <= MaxEffects;
}

} // namespace

std::optional<LoopEffects> LoopEffects::Of(const rvsdg::ThetaNode &theta) {
  LoopEffects effects;
  return Collect(theta.body(), effects) ? std::optional(std::move(effects)) : std::nullopt;
}

} // namespace jlm::transforms
