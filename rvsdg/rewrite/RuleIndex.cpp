#include "rvsdg/rewrite/RuleIndex.hpp"

namespace jlm::rvsdg {

RuleIndex::RuleIndex(const RuleSet &rules, ChangeLog &log) {
  ChangeLog::Counter *counter = nullptr;
  for (const Rule &rule : rules.rules()) {
    if (!counter || counter->name() != rule.name)
      counter = &log[rule.name];
    byClass_.resize(std::max<size_t>(byClass_.size(), rule.subject + 1));
    byClass_[rule.subject].all.push_back({&rule, counter});
    byClass_[rule.subject].isSelective |= rule.variant || rule.admits;
  }
}

std::span<const RuleIndex::Entry> RuleIndex::CandidatesFor(const Node &node) {
  if (node.classId >= byClass_.size())
    return {};
  const OfClass &rules = byClass_[node.classId];
  if (!rules.isSelective)
    return rules.all;
  const Outline outline = Outline::Of(node);
  std::optional<Entries> &candidates = byOutline_[outline];
  if (!candidates) {
    const uint32_t variant = outline.root.second;
    std::ranges::copy_if(rules.all, std::back_inserter(candidates.emplace()), [&](Entry entry) {
      return entry.rule->variant.value_or(variant) == variant &&
             (!entry.rule->admits || entry.rule->admits(outline));
    });
  }
  return *candidates;
}

} // namespace jlm::rvsdg
