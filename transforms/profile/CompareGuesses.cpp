#include "transforms/profile/CompareGuesses.hpp"

#include "jlm/llvm/analysis/frequencies/Heuristics.hpp"
#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "rvsdg/Traversal.hpp"

#include <fmt/core.h>

namespace jlm::transforms {

void CompareGuesses(PassContext &context) {
  if (!context.onRemark || context.function->entryCount.value_or(0) == 0)
    return;
  const Frequencies guessed = Frequencies::Guessed(*context.function->lambda());
  ForEachNode(context.body(), [&](Node &node) {
    const auto *gamma = As<rvsdg::GammaNode>(&node);
    const Odds shares =
        gamma && &gamma->predicate().type() == &BoolType() ? StatedShares(node) : Odds();
    const double count = context.hotness->CountOf(node.region()).value();
    if (shares.size() != 2 || count == 0)
      return;
    std::string text = fmt::format(
        "a branch ran {} times, {:.4f} of them through its first arm; the guess is {:.7f}", count,
        shares[0], guessed.RelativeOf(gamma->arm(0)));
    for (const auto &[heuristic, arm] : VotesOn(*gamma))
      text += fmt::format(", {} {}", arm == 0 ? "first" : "second", heuristic->name);
    context.Say(Remark::Kind::Analysis, node, std::move(text));
  });
}

} // namespace jlm::transforms
