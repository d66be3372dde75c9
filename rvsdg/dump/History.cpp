#include "rvsdg/dump/History.hpp"

#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"

namespace jlm::rvsdg {
namespace {

uint64_t KeyOf(const auto &record) {
  return record.id;
}

uint64_t KeyOf(const Snapshot::Region &region) {
  return (uint64_t{region.owner.value_or(UINT32_MAX)} << 32) | region.index;
}

template <class Record>
std::unordered_map<uint64_t, const Record *> ByKey(const std::vector<Record> &records) {
  std::unordered_map<uint64_t, const Record *> index(records.size());
  for (const Record &record : records)
    index.emplace(KeyOf(record), &record);
  return index;
}

/// The records of `after` that `before` does not have in the same form.
template <class Record>
std::vector<Record> Changed(const std::vector<Record> &before, const std::vector<Record> &after) {
  const auto known = ByKey(before);
  std::vector<Record> changed;
  for (const Record &record : after) {
    const auto old = known.find(KeyOf(record));
    if (old == known.end() || *old->second != record)
      changed.push_back(record);
  }
  return changed;
}

/// The nodes of `these` whose ids `those` lacks.
std::vector<const Snapshot::Node *> NodesOnlyIn(const Snapshot &these, const Snapshot &those) {
  const auto others = ByKey(those.nodes);
  std::vector<const Snapshot::Node *> nodes;
  for (const Snapshot::Node &node : these.nodes) {
    if (!others.contains(node.id))
      nodes.push_back(&node);
  }
  return nodes;
}

} // namespace

History::History(const Region &region, std::string_view firstStep, PlaceFinder placeOf)
    : region_(&region), placeOf_(std::move(placeOf)), latest_(TakeSnapshot(region, placeOf_)) {
  steps_.push_back({.pass = std::string(firstStep), .changed = latest_});
}

void History::Note(const Change &change) {
  for (const Node *node : change.made)
    makers_[node->id()] = change.cause;
  for (const Node *node : change.removed)
    NoteRemoval(*node, change.cause);
  for (const Change::Described &dead : change.swept)
    NoteRemoval(*dead.node, Rewriter::DeadNode);
  if (!change.swept.empty())
    rules_[std::string(Rewriter::DeadNode)] += change.swept.size();
  if (change.subject.node)
    ++rules_[std::string(change.cause)];

  for (const auto &[old, replacement] : change.replaced) {
    // The replacement is in use, so whatever once replaced it is out of date. So no cycle forms.
    replacements_.erase(replacement->number());
    replacements_[old->number()] = replacement->number();
    Node *heir = replacement->node();
    if (heir && old->node() && heir->annotations.tag == 0 && makers_.contains(heir->id()))
      heir->annotations.tag = old->node()->annotations.tag;
  }
}

void History::NoteRemoval(const Node &node, std::string_view cause) {
  removers_[node.id()] = cause;
  for (const Region &region : RegionsOf(node))
    ForEachNode(region, [&](const Node &inner) { removers_[inner.id()] = cause; });
}

std::optional<History::Id> History::FinalReplacementOf(const Snapshot::Node &node) const {
  for (const Id output : node.outputs) {
    Id latest = output;
    while (replacements_.contains(latest))
      latest = replacements_.at(latest);
    if (latest != output)
      return latest;
  }
  return std::nullopt;
}

void History::EndStep(std::string_view pass, std::string_view rule) {
  Snapshot now = TakeSnapshot(*region_, placeOf_);
  Step step{std::string(pass),
            std::string(rule),
            {Changed(latest_.regions, now.regions), Changed(latest_.nodes, now.nodes),
             Changed(latest_.values, now.values)}};
  const auto causeIn = [&](const auto &causes, Id node) {
    const auto found = causes.find(node);
    return found == causes.end() ? step.pass : found->second;
  };
  for (const Snapshot::Node *node : NodesOnlyIn(now, latest_))
    step.made.push_back({node->id, causeIn(makers_, node->id)});
  const auto values = ByKey(now.values);
  for (const Snapshot::Node *node : NodesOnlyIn(latest_, now)) {
    const std::optional<Id> replacement = FinalReplacementOf(*node);
    const bool isKept = replacement && values.contains(*replacement);
    step.removed.push_back(
        {node->id, causeIn(removers_, node->id), isKept ? replacement : std::nullopt});
  }
  step.rules = std::exchange(rules_, {});

  if (!step.changed.empty())
    steps_.push_back(std::move(step));
  latest_ = std::move(now);
  makers_.clear();
  removers_.clear();
  replacements_.clear();
}

} // namespace jlm::rvsdg
