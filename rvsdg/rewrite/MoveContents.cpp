#include "rvsdg/rewrite/MoveContents.hpp"

#include "rvsdg/Traversal.hpp"

namespace jlm::rvsdg {

Outputs MoveContents(Region &source, Region &target, const Outputs &arguments) {
  Outputs results;
  for (Input &result : source.results()) {
    Output &origin = result.origin();
    results.push_back(origin.node() ? &origin : arguments[origin.index()]);
    result.Disconnect();
  }
  target.NotesBefore(nullptr).Take(source.notes);
  Observer *observer = target.arena().observer();
  for (Node *node : TopDown(source)) {
    target.Move(*node, nullptr);
    // The rules may know more about the inner nodes too, now that other tests stand around them.
    const auto *structural = observer ? As<StructuralNode>(node) : nullptr;
    for (const Region &inner : structural ? structural->subregions() : std::span<Region>())
      ForEachNode(inner, [&](Node &below) { observer->OnPlace(below); });
  }
  for (Output &argument : source.arguments())
    argument.ReplaceWith(*arguments[argument.index()]);
  return results;
}

GammaNode &MoveArms(GammaNode &old, std::span<Region *const> arms, const Selector &selector,
                    const Outputs &operands) {
  GammaNode &moved = GammaNode::Create(*operands[0], selector);
  moved.annotations = old.annotations;
  for (const Output &exit : old.outputs())
    moved.AddExit(exit.type()).SetName(exit.name());
  for (Region &target : moved.arms()) {
    Region &source = *arms[target.index()];
    Outputs arguments;
    for (const Argument &argument : source.arguments())
      arguments.push_back(&moved.AddEntry(target, *operands[argument.entry()->index()]));
    const Outputs results = MoveContents(source, target, arguments);
    for (Input &result : target.results())
      result.SetOrigin(*results[result.index()]);
  }
  return moved;
}

} // namespace jlm::rvsdg
