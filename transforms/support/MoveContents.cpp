#include "transforms/support/MoveContents.hpp"

#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {

Outputs MoveContents(Region &source, Region &target, const Outputs &arguments) {
  Outputs results;
  for (Input &result : source.results()) {
    Output &origin = result.origin();
    results.push_back(origin.node() ? &origin : arguments[origin.index()]);
    result.Disconnect();
  }
  target.NotesBefore(nullptr).Take(source.notes);
  rvsdg::Observer *observer = target.arena().observer();
  for (Node *node : TopDown(source)) {
    target.Move(*node, nullptr);
    // The rules may know more about the inner nodes too, now that other tests stand around them.
    const auto *structural = observer ? As<rvsdg::StructuralNode>(node) : nullptr;
    for (const Region &inner : structural ? structural->subregions() : std::span<Region>())
      ForEachNode(inner, [&](Node &below) { observer->OnPlace(below); });
  }
  for (Output &argument : source.arguments())
    argument.ReplaceWith(*arguments[argument.index()]);
  return results;
}

} // namespace jlm::transforms
