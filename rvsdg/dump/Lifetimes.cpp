#include "rvsdg/dump/Lifetimes.hpp"

namespace jlm::rvsdg {
namespace {

/// What is said of a loop, a load or a call also holds of its copy, but not of a gamma around that,
/// nor of the barrier that the same instruction has become.
bool AreAlike(const Snapshot::Node &one, const Snapshot::Node &other) {
  if (one.kind != other.kind || one.symbol.isCalled != other.symbol.isCalled)
    return false;
  const auto opcodeOf = [](std::string_view text) { return text.substr(0, text.find(' ')); };
  return one.kind != NodeKind::Simple || one.symbol.isCalled ||
         opcodeOf(one.operation) == opcodeOf(other.operation);
}

} // namespace

Lifetimes::Lifetimes(const History &history) {
  for (size_t i = 0; i < history.steps().size(); ++i) {
    const History::Step &step = history.steps()[i];
    for (const Snapshot::Node &node : step.changed.nodes)
      lives_.try_emplace(node.id, Life{&node, i});
    for (const History::Event &removal : step.removed) {
      Life &life = lives_.at(removal.node);
      life.end = i;
      const auto heir = removal.heir ? lives_.find(*removal.heir) : lives_.end();
      if (heir != lives_.end() && AreAlike(*life.node, *heir->second.node))
        life.heir = removal.heir;
    }
  }
  for (const Snapshot::Node &node : history.latest().nodes) {
    if (node.tag != 0)
      finalNodesByTag_[node.tag].push_back(&node);
  }
}

std::optional<size_t> Lifetimes::NearestStepWith(Id node, size_t step) const {
  const auto found = lives_.find(node);
  if (found == lives_.end())
    return std::nullopt;
  const Life &life = found->second;
  return std::clamp(step, life.firstStep, life.end.value_or(SIZE_MAX) - 1);
}

Lifetimes::Id Lifetimes::LastHeirOf(Id node) const {
  const auto life = lives_.find(node);
  const std::optional<Id> heir = life == lives_.end() ? std::nullopt : life->second.heir;
  return heir ? LastHeirOf(*heir) : node;
}

std::optional<Lifetimes::Id> Lifetimes::FinalNodeFor(Id node, uint32_t tag) const {
  const auto life = lives_.find(LastHeirOf(node));
  if (life == lives_.end())
    return std::nullopt;
  if (!life->second.end)
    return life->first;
  const auto copies = finalNodesByTag_.find(tag);
  if (copies == finalNodesByTag_.end())
    return std::nullopt;
  const auto copy = std::ranges::find_if(copies->second, [&](const Snapshot::Node *each) {
    return AreAlike(*each, *life->second.node);
  });
  return copy == copies->second.end() ? std::nullopt : std::optional((*copy)->id);
}

} // namespace jlm::rvsdg
