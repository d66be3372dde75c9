#include "rvsdg/Node.hpp"

#include "rvsdg/Error.hpp"
#include "rvsdg/Graph.hpp"

#include <fmt/core.h>

namespace jlm::rvsdg {
namespace {

void CheckOperands(const Region &region, const SimpleOperation &operation, OutputSpan operands) {
  const auto fail = [&](const std::string &problem) {
    throw Error(operation.debug_string() + ": " + problem);
  };
  if (operands.size() != operation.narguments())
    fail(fmt::format("expected {} operands, but got {}", operation.narguments(), operands.size()));
  for (size_t i = 0; i < operands.size(); ++i) {
    const Type &expected = *operation.argument(i);
    if (!operands[i] || &operands[i]->type() != &expected)
      fail(fmt::format("expected operand {} to have type {}, but got {}", i,
                       expected.debug_string(),
                       operands[i] ? operands[i]->type().debug_string() : "a null pointer"));
    if (&operands[i]->region() != &region)
      fail(fmt::format("expected operand {} from the node's own region, but got one from another "
                       "region: route it with RouteTo",
                       i));
  }
}

} // namespace

Node::Node(NodeKind kind, const Operation &operation, Region &region)
    : classId(region.graph().Intern(operation).class_id()),
      operation_(&region.graph().Intern(operation)), region_(&region),
      id_(region.arena().NewNodeId()), kind_(kind) {}

Outputs Node::Operands() const {
  Outputs operands(ninputs());
  for (size_t i = 0; i < operands.size(); ++i)
    operands[i] = &operand(i);
  return operands;
}

Outputs Node::Results() const {
  Outputs results(noutputs());
  for (size_t i = 0; i < results.size(); ++i)
    results[i] = &output(i);
  return results;
}

bool Node::HasUsers() const {
  return std::ranges::any_of(outputs(), &Output::HasUsers);
}

SimpleNode::SimpleNode(const SimpleOperation &operation, Region &region)
    : Node(NodeKind::Simple, operation, region), numInputs_(operation.narguments()),
      numOutputs_(operation.nresults()) {}

SimpleNode &SimpleNode::Create(Region &region, const SimpleOperation &operation,
                               OutputSpan operands) {
  CheckOperands(region, operation, operands);
  Arena &arena = region.arena();
  const size_t portBytes =
      (operands.size() * sizeof(Input)) + (operation.nresults() * sizeof(Output));
  auto &node = *new (arena.Allocate<SimpleNode>(1, portBytes))
                   SimpleNode(region.graph().Intern(operation), region);
  for (size_t i = 0; i < operation.nresults(); ++i)
    new (node.first_output() + i) Output(node, i, *operation.result(i), arena.NewOutputId());
  for (size_t i = 0; i < operands.size(); ++i)
    (new (node.first_input() + i) Input(node, i))->Link(*operands[i]);
  region.Insert(node);
  return node;
}

void StructuralNode::Place(size_t numRegions, Arena &inner) {
  // So a lambda's body keeps its address when its contents move.
  subregions_ = region().arena().Allocate<Region>(numRegions);
  numSubregions_ = numRegions;
  for (size_t i = 0; i < numRegions; ++i)
    new (subregions_ + i) Region(inner, this);
  region().Insert(*this);
}

Entry &StructuralNode::AddInput() {
  return inputs_.Add(region().arena(), *this);
}

Output &StructuralNode::AddOutput(const Type &type) {
  Arena &arena = region().arena();
  return outputs_.Add(arena, *this, type, arena.NewOutputId());
}

Argument &StructuralNode::AddEntry(Region &subregion, const Type &type) {
  Entry &entry = AddInput();
  Argument &argument = subregion.AddArgument(type);
  entry.argument_ = &argument;
  argument.entry_ = &entry;
  return argument;
}

Argument &StructuralNode::AddEntry(Region &subregion, Output &origin) {
  if (&origin.region() != &region())
    throw Error("expected a value from the region around the " + operation().debug_string() +
                ", but got one from another region: route it with RouteTo");
  Argument &argument = AddEntry(subregion, origin.type());
  argument.entry()->SetOrigin(origin);
  return argument;
}

void StructuralNode::RemoveEntriesIf(const std::function<bool(Argument &)> &isChosen) {
  const size_t before = ninputs();
  inputs_.RemoveIf([&](Entry &entry) {
    Argument *argument = entry.argument();
    if (!argument || !isChosen(*argument))
      return false;
    if (kind() == NodeKind::Gamma && entry.IsConnected())
      region().arena().RecordReplacement(*argument, entry.origin());
    entry.Disconnect();
    return true;
  });
  if (ninputs() == before)
    return;
  for (Region &subregion : subregions())
    subregion.RemoveArgumentsIf([](Argument &a) { return a.entry() && !a.entry()->IsConnected(); });
}

void StructuralNode::RemoveOutputs(const std::vector<bool> &isChosen) {
  outputs_.RemoveIf([&](Output &output) { return isChosen[output.index()]; });
}

} // namespace jlm::rvsdg
