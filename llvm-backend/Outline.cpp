#include "llvm-backend/Outline.hpp"

#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Markers.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "llvm-backend/Schedule.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::backend {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

bool IsInvoke(const Node *node) {
  const auto *call = As<CallOperation>(node);
  return call && call->landing_pad();
}

bool MakesNoCode(SimpleNode &node) {
  return node.operation().IsConstant() || Is<IOBarrierOperation>(&node) || ArrangesStates(&node) ||
         Is<MayNotEndOperation>(&node) || Is<ConstantAggregateOperation>(&node);
}

/// LLVM wants some calls to be followed directly by their own `ret`.
bool LeavesFunction(SimpleNode &node) {
  const auto *call = As<CallOperation>(&node);
  if (!call)
    return EndsTheRun(&node);
  const Symbol *callee = CallOperation::DirectCallee(node);
  return call->site().tail == TailCall::Required ||
         (callee && callee->name.starts_with("llvm.experimental.deoptimize"));
}

} // namespace

Output &Canonical(Output &value) {
  Output *origin = &TraceThroughBarriers(value);
  while (const ThetaNode *theta = As<ThetaNode>(origin->node()))
    origin = &TraceThroughBarriers(theta->loop_value(origin->index()).post.origin());
  return *origin;
}

Node *AssignerOf(const Output &value) {
  Node *node = value.node();
  if (!node)
    return As<ThetaNode>(value.region().owner());
  return Is<GammaNode>(node) || IsInvoke(node) ? node : nullptr;
}

Output &Transfer::AssignedTo(const Output &variable) const {
  if (kind == Kind::LeaveArm)
    return Canonical(As<GammaNode>(node)->arm(arm).result(variable.index()).origin());
  const rvsdg::LoopValue value = As<ThetaNode>(node)->loop_value(variable.index());
  return Canonical(kind == Kind::EnterLoop ? value.input.origin() : value.post.origin());
}

Outline::Outline(const rvsdg::LambdaNode &lambda) {
  Unsettled unsettled;
  blocks_[StartBlock()].isAnchored = true;
  ForEachNode(lambda.body(), [&](Node &node) {
    if (Is<AllocaOperation>(&node)) {
      blocks_[0].items.push_back({As<SimpleNode>(&node), nullptr});
      homes_[node] = 0;
    }
  });
  AddRegion(lambda.body(), unsettled);
  blocks_.back().isAnchored = true;
  EndBlock(nullptr, unsettled);
}

void Outline::AddRegion(const Region &region, Unsettled &unsettled) {
  AddNotes(region.notes);
  for (Node *node : Schedule(region)) {
    if (Is<GammaNode>(node))
      AddGamma(*node, unsettled);
    else if (Is<ThetaNode>(node))
      AddTheta(*node, unsettled);
    else if (auto *simple = As<SimpleNode>(node))
      AddSimple(*simple, unsettled);
    AddNotes(node->notes);
  }
}

void Outline::AddSimple(SimpleNode &node, Unsettled &unsettled) {
  if (MakesNoCode(node) || Is<AllocaOperation>(&node))
    return;
  blocks_.back().isAnchored = true;
  if (IsInvoke(&node)) {
    const Vertex call = EndBlock(&node, unsettled);
    const Vertex join = StartBlock();
    blocks_[call].edges = {{join, {Transfer::Kind::Return, &node}},
                           {join, {Transfer::Kind::Unwind, &node}}};
    unsettled.push_back(&node);
    return;
  }
  homes_[node] = blocks_.size() - 1;
  if (Is<JumpOperation>(&node)) {
    blocks_.back().jump = &node;
    const Vertex source = EndBlock(nullptr, unsettled);
    const Vertex next = StartBlock();
    blocks_[source].edges = {{next}};
  } else if (LeavesFunction(node)) {
    EndBlock(&node, unsettled);
    StartBlock();
  } else {
    blocks_.back().items.push_back({&node, nullptr});
  }
}

void Outline::AddGamma(Node &node, Unsettled &unsettled) {
  const Vertex branch = EndBlock(&node, unsettled);
  rvsdg::Vertices armEnds;
  for (const Region &arm : As<GammaNode>(&node)->arms()) {
    const Vertex start = StartBlock();
    blocks_[branch].edges.push_back({start});
    Unsettled inArm;
    AddRegion(arm, inArm);
    armEnds.push_back(EndBlock(nullptr, inArm));
  }
  const Vertex join = StartBlock();
  for (uint32_t arm = 0; arm < armEnds.size(); ++arm)
    blocks_[armEnds[arm]].edges = {{join, {Transfer::Kind::LeaveArm, &node, arm}}};
  unsettled.push_back(&node);
}

void Outline::AddTheta(Node &node, Unsettled &unsettled) {
  const Vertex before = EndBlock(nullptr, unsettled);
  const Vertex head = latestLoopHead_ = StartBlock();
  blocks_[before].edges = {{head, {Transfer::Kind::EnterLoop, &node}}};
  Unsettled inBody{&node};
  AddRegion(As<ThetaNode>(&node)->body(), inBody);
  const Vertex latch = EndBlock(&node, inBody);
  const Vertex after = StartBlock();
  blocks_[latch].edges = {{head, {Transfer::Kind::RepeatLoop, &node}}, {after}};
  unsettled.insert(unsettled.end(), inBody.begin(), inBody.end());
}

void Outline::AddNotes(const rvsdg::NoteList &notes) {
  notes.ForEach([&](const rvsdg::Note &note) { blocks_.back().items.push_back({nullptr, &note}); });
}

Vertex Outline::StartBlock() {
  blocks_.emplace_back();
  return blocks_.size() - 1;
}

Vertex Outline::EndBlock(Node *terminator, Unsettled &unsettled) {
  const Vertex vertex = blocks_.size() - 1;
  Block &block = blocks_.back();
  block.terminator = terminator;
  block.isAnchored = block.isAnchored || !MayBeThreaded(terminator);
  if (block.isAnchored) {
    for (const Node *node : std::exchange(unsettled, {}))
      homes_[*node] = vertex;
  }
  return vertex;
}

/// For the current block, which has no code.
bool Outline::MayBeThreaded(Node *terminator) const {
  // A loop keeps its head, unless that only dispatches to the headers of an irreducible loop.
  const bool isLoopHead = latestLoopHead_ == blocks_.size() - 1;
  if (!terminator)
    return !isLoopHead;
  const Output &predicate = Canonical(PredicateOf(*terminator));
  if (ConstantOperationOf(predicate))
    return !isLoopHead;
  if (Is<rvsdg::ControlType>(predicate.type()))
    return true;
  return !isLoopHead && Is<GammaNode>(predicate.node()) && HomeOf(*predicate.node()) == NoVertex;
}

} // namespace jlm::backend
