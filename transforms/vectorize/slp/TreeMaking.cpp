// Replaces a tree's scalars by its vectors. Each vector stands at the last of its lanes, but a load
// at the first, so the order stays valid.

#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/vectorize/slp/Tree.hpp"

namespace jlm::transforms::vectors {
namespace {

using Kind = Bundle::Kind;

Output &PackOrBroadcast(const Outputs &lanes) {
  const auto isFirst = [&](Output *lane) { return IsSameValue(*lane, *lanes[0]); };
  return std::ranges::all_of(lanes, isFirst) ? Broadcast(*lanes[0], lanes.size()) : Pack(lanes);
}

Output &MakePack(const Bundle &bundle) {
  if (!bundle.IsInvariant())
    return PackOrBroadcast(bundle.lanes);
  Region &body = bundle.lanes[0]->region();
  const rvsdg::InsertBefore beforeLoop(*body.owner());
  Outputs outside;
  for (Output *lane : bundle.lanes)
    outside.push_back(&RouteTo(body.owner()->region(), TraceOrigin(*lane)));
  return RouteTo(body, PackOrBroadcast(outside));
}

Output &MakeLoad(const Bundle &bundle, Node &first) {
  const std::vector<Node *> loads = bundle.Nodes();
  const auto sourceOf = [&](const Node &load) {
    return bundle.sources[std::ranges::find(loads, &load) - loads.begin()];
  };
  const Node &lowest = *std::ranges::min(loads, {}, [&](Node *load) { return sourceOf(*load); });
  const auto size =
      static_cast<int64_t>(LayoutOf(first.region()).Stride(first.output(0).type()).value());
  SimpleNode &load = LoadNonVolatileOperation::CreateNode(
      GetElementPtrOperation::CreateOffset(first.operand(0), -size * sourceOf(first)),
      MemoryStatesOf(first), bundle.type().shared(), As<LoadOperation>(&lowest)->GetAlignment());
  load.annotations = CommonAnnotations(loads);
  for (Input &state : MemoryStateInputs(first))
    state.SetOrigin(load.output(state.index()));
  return load.output(0);
}

Output &MakeOperation(const Bundle &bundle, size_t which, const Outputs &operands) {
  const LaneOperation &operation = bundle.operations[which];
  std::vector<Node *> nodes = bundle.Nodes();
  std::erase_if(nodes, [&](const Node *node) { return LaneOperation::Of(node) != operation; });
  return operation.Create(bundle.type(), operands, CommonAnnotations(nodes));
}

} // namespace

Output &Tree::VectorFor(Bundle &bundle) {
  if (bundle.kind == Kind::Pack)
    return MakePack(bundle);
  if (bundle.vector)
    return *bundle.vector;
  for (Bundle *operand : bundle.operands) {
    if (operand->ReplacesNodes())
      VectorFor(*operand);
  }
  const std::vector<Node *> nodes = bundle.Nodes();
  Node &place = bundle.kind == Kind::Operation ? order_.Last(nodes) : order_.First(nodes);
  order_.Insert(place, [&] {
    Outputs operands;
    for (Bundle *operand : bundle.operands)
      operands.push_back(&VectorFor(*operand));
    Output *whole = &nodes[0]->operand(0);
    if (bundle.kind != Kind::Shuffle)
      whole = bundle.kind == Kind::Load ? &MakeLoad(bundle, place)
                                        : &MakeOperation(bundle, 0, operands);
    if (bundle.operations.size() > 1)
      bundle.vector = &Shuffle(*whole, MakeOperation(bundle, 1, operands), bundle.sources);
    else if (bundle.IsInOrder(As<VectorType>(whole->type())->length()))
      bundle.vector = whole;
    else
      bundle.vector = &Shuffle(*whole, bundle.sources);
  });
  return *bundle.vector;
}

void Tree::RemoveScalars() {
  std::vector<Node *> dying;
  for (const Bundle &bundle : bundles_) {
    const std::vector<Node *> nodes = bundle.Nodes();
    for (size_t lane = 0; lane < nodes.size(); ++lane) {
      Node *node = nodes[lane];
      if (owners_.lookup(node) != &bundle || kept_.contains(node))
        continue;
      dying.push_back(node);
      if (extracted_.contains(node))
        order_.Insert(order_.Last(nodes),
                      [&] { node->output(0).ReplaceWith(Extract(*bundle.vector, lane)); });
    }
  }
  std::ranges::sort(dying, std::greater(),
                    [&](Node *node) { return std::pair(order_.PositionOf(*node), node->id()); });
  for (Node *node : dying) {
    if (node->output(0).HasUsers())
      continue;
    BypassAndRemove(*node);
  }
}

rvsdg::Annotations CommonAnnotations(std::span<Node *const> nodes) {
  Module &module = ModuleOf(nodes[0]->region());
  rvsdg::Annotations common = ForVector(nodes[0]->annotations, module);
  for (const Node *node : nodes.subspan(1))
    common.IntersectWith(ForVector(node->annotations, module), module);
  common.location = nodes[0]->annotations.location;
  return common;
}

} // namespace jlm::transforms::vectors
