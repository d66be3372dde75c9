#include "rvsdg/dump/Snapshot.hpp"

#include "rvsdg/Traversal.hpp"
#include "rvsdg/dump/ShownTypes.hpp"

namespace jlm::rvsdg {
namespace {

Snapshot::Origins OriginsOf(const auto &inputs) {
  Snapshot::Origins origins;
  for (const Input &input : inputs)
    origins.push_back(input.IsConnected() ? std::optional(input.origin().number()) : std::nullopt);
  return origins;
}

Snapshot::Id AddValue(Snapshot &snapshot, const Output &value, const ShownTypes &types) {
  snapshot.values.push_back({value.number(), std::string(value.name()), &types.Of(value)});
  return value.number();
}

Snapshot::Id AddNode(Snapshot &snapshot, const Node &node, const PlaceFinder &placeOf,
                     const SymbolFinder &symbolOf, const ShownTypes &types) {
  std::vector<Snapshot::Id> outputs;
  for (const Output &output : node.outputs())
    outputs.push_back(AddValue(snapshot, output, types));
  snapshot.nodes.push_back({node.id(), node.kind(), OperationText(node), OriginsOf(node.inputs()),
                            std::move(outputs), placeOf ? placeOf(node.annotations) : "",
                            node.annotations.tag, symbolOf ? symbolOf(node) : NamedSymbol()});
  return node.id();
}

} // namespace

Snapshot TakeSnapshot(const Region &region, const PlaceFinder &placeOf,
                      const SymbolFinder &symbolOf) {
  Snapshot snapshot;
  ShownTypes types;
  if (region.owner())
    types.Add(region);
  for (std::deque<const Region *> pending{&region}; !pending.empty(); pending.pop_front()) {
    const Region &next = *pending.front();
    Snapshot::Region record{std::nullopt, 0, LabelOf(next)};
    if (&next != &region) {
      record.owner = next.owner()->id();
      record.index = next.index();
    }
    for (const Argument &argument : next.arguments()) {
      if (IsIdleContext(argument))
        continue;
      record.arguments.push_back(AddValue(snapshot, argument, types));
      auto &entry = record.entries.emplace_back();
      if (argument.entry())
        entry = argument.entry()->index();
    }
    for (const Node *node : TopDown(next)) {
      record.nodes.push_back(AddNode(snapshot, *node, placeOf, symbolOf, types));
      for (const Region &inner : RegionsOf(*node)) {
        if (&inner.arena() == &region.arena())
          pending.push_back(&inner);
      }
    }
    record.results = OriginsOf(next.results());
    snapshot.regions.push_back(std::move(record));
  }
  return snapshot;
}

} // namespace jlm::rvsdg
