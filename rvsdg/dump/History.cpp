#include "rvsdg/dump/History.hpp"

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

History::Event RemovalEvent(History::Id node, Lineage::Fate fate, const std::string &pass) {
  History::Event event{node, fate.causes.empty() ? pass : fate.causes.back()};
  if (fate.replacement)
    event.replacement = fate.replacement->number();
  if (fate.heir)
    event.heir = fate.heir->id();
  if (fate.causes.size() > 1)
    event.trail = std::move(fate.causes);
  event.unusedAfter = std::move(fate.unusedAfter);
  return event;
}

} // namespace

History::History(const Region &region, std::string_view firstStep, PlaceFinder placeOf,
                 SymbolFinder symbolOf)
    : region_(&region), placeOf_(std::move(placeOf)), symbolOf_(std::move(symbolOf)),
      latest_(TakeSnapshot(region, placeOf_, symbolOf_)) {
  steps_.push_back({.pass = std::string(firstStep), .changed = latest_});
}

void History::Note(const Change &change) {
  lineage_.Note(change);
  if (const size_t count = std::ranges::count(change.swept, false, &Change::Described::isInner))
    rules_[std::string(Rewriter::DeadNode)] += count;
  if (change.subject.node)
    ++rules_[std::string(change.cause)];
}

void History::EndStep(std::string_view pass, std::string_view rule) {
  Snapshot now = TakeSnapshot(*region_, placeOf_, symbolOf_);
  Step step{std::string(pass),
            std::string(rule),
            {Changed(latest_.regions, now.regions), Changed(latest_.nodes, now.nodes),
             Changed(latest_.values, now.values)}};
  for (const Snapshot::Node *node : NodesOnlyIn(now, latest_)) {
    const std::string_view maker = lineage_.MakerOf(node->id);
    step.made.push_back({node->id, std::string(maker.empty() ? pass : maker)});
  }
  const auto values = ByKey(now.values);
  for (const Snapshot::Node *node : NodesOnlyIn(latest_, now)) {
    Event event = RemovalEvent(node->id, lineage_.FateOf(node->id), step.pass);
    if (event.replacement && !values.contains(*event.replacement))
      event.replacement.reset();
    step.removed.push_back(std::move(event));
  }
  step.rules = std::exchange(rules_, {});

  if (!step.changed.empty())
    steps_.push_back(std::move(step));
  latest_ = std::move(now);
  lineage_ = {};
}

} // namespace jlm::rvsdg
