#include "transforms/reorder/Budget.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/EntryFrequencies.hpp"
#include "jlm/llvm/analysis/frequencies/Frequencies.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/History.hpp"

namespace jlm::transforms {
namespace {

/// About how many times its size a nest of three loops gains, as a matrix product does. One of two
/// loops gains so much less, and so much less often, that it is not counted.
constexpr size_t GrowthFactor = 40;
/// A larger body is not jammed, so it does not grow with that factor.
constexpr size_t MaxSize = 80;

struct Claim {
  Symbol *function;
  rvsdg::ThetaNode *root;
  size_t growth;
  double frequency = 0;
};

bool IsSmallDeepNest(const rvsdg::ThetaNode &theta) {
  return CodeSize(theta.body(), MaxSize) <= MaxSize && LoopDepthIn(theta.body()) >= 2 &&
         !AnyNode(theta.body(), [](Node &node) { return CallsFunction(&node); });
}

void FindClaims(Symbol &function, const Region &region, std::vector<Claim> &claims) {
  for (Node &node : region.nodes()) {
    if (auto *theta = As<rvsdg::ThetaNode>(&node); theta && IsSmallDeepNest(*theta)) {
      claims.push_back({&function, theta, GrowthFactor * CodeSize(theta->body())});
    } else if (const auto *structural = As<rvsdg::StructuralNode>(&node)) {
      for (const Region &inner : structural->subregions())
        FindClaims(function, inner, claims);
    }
  }
}

void SortByFrequency(Module &module, std::vector<Claim> &claims) {
  const EntryFrequencies entries{CallGraph(module)};
  std::unordered_map<const Symbol *, Frequencies> frequencies;
  for (Claim &claim : claims) {
    const Frequencies &within =
        frequencies.try_emplace(claim.function, *claim.function->lambda()).first->second;
    claim.frequency = entries.Of(*claim.function) * within.Of(claim.root->body());
  }
  std::ranges::sort(claims, {}, [](const Claim &claim) {
    return std::tuple(-claim.frequency, claim.function->index, claim.root->id());
  });
}

} // namespace

void BudgetNests(PassContext &context) {
  std::vector<Claim> claims;
  for (Symbol *function : context.module.functions()) {
    if (!function->traits.mustNotBeOptimized && !function->traits.favoursSize &&
        function->definition->body().arena().MayHoldLoops())
      FindClaims(*function, function->definition->body(), claims);
  }
  size_t room = context.ValueOf(NestGrowth);
  if (std::transform_reduce(claims.begin(), claims.end(), size_t{0}, std::plus(),
                            std::mem_fn(&Claim::growth)) <= room)
    return;
  for (const Symbol *function : context.module.functions())
    room += CodeSize(function->definition->body()) / 2;
  SortByFrequency(context.module, claims);
  for (const Claim &claim : claims) {
    if (claim.growth <= room) {
      room -= claim.growth;
    } else if (context.changes.TryChange()) {
      claim.root->annotations.flags |= history::OverBudget;
      ForEachNode(claim.root->body(), [](Node &node) {
        node.annotations.flags |= Is<rvsdg::ThetaNode>(&node) ? history::OverBudget : 0;
      });
    }
  }
}

} // namespace jlm::transforms
