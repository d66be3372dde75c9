#include "llvm-backend/Threading.hpp"

#include "jlm/llvm/ir/operators/Call.hpp"
#include "rvsdg/Control.hpp"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace jlm::backend {
namespace {

using Kind = Transfer::Kind;

/// A cycle of empty states would be followed forever.
constexpr size_t MaxRepeatsThreaded = 4;
/// Of a long row of branches on one of the program's own values, each would skip all later ones.
constexpr size_t MaxDecisionsThreaded = 32;

/// The outline's edge for each successor of LLVM's terminator.
ir::SmallVector<uint32_t> SuccessorArms(const Outline::Block &block) {
  if (!Is<rvsdg::StructuralNode>(block.terminator))
    return ir::to_vector(ir::seq<uint32_t>(block.edges.size()));
  const rvsdg::Selector &selector = SelectorOf(*block.terminator);
  const uint32_t otherwise = selector.FallbackArm();
  if (&PredicateOf(*block.terminator).type() == &BoolType())
    return {selector.ArmFor(1).value_or(otherwise), selector.ArmFor(0).value_or(otherwise)};
  ir::SmallVector<uint32_t> arms{otherwise};
  for (const auto &[value, arm] : selector.cases())
    arms.push_back(arm);
  return arms;
}

bool CatchTheSame(const Node &a, const Node &b) {
  const auto key = [](const Node &invoke) {
    const LandingPad &pad = As<CallOperation>(&invoke)->landing_pad().value();
    return std::tie(pad.exceptionType, pad.isCleanup, pad.clauses);
  };
  return key(a) == key(b);
}

} // namespace

ThreadedFlow::ThreadedFlow(const Outline &outline)
    : outline_(outline), blocks_(outline.blocks().size()) {
  std::vector<bool> isReached(blocks_.size());
  for (rvsdg::Vertices pending{0}; !pending.empty();) {
    const Vertex block = pending.back();
    pending.pop_back();
    AddEdgesOf(block);
    for (const EdgeId id : blocks_[block].successors) {
      if (!isReached[edges_[id].target])
        pending.push_back(edges_[id].target);
      isReached[edges_[id].target] = true;
    }
  }
  for (Vertex block = 0; IsFromOutline(block); ++block)
    SplitAmbiguousEdges(block);

  for (EdgeId id = 0; id < edges_.size(); ++id)
    blocks_[edges_[id].target].incoming.push_back(id);
  for (const Block &block : blocks_) {
    graph_.AddVertex();
    for (const EdgeId id : block.successors)
      graph_.AddEdge(edges_[id].target);
  }
}

void ThreadedFlow::AddEdgesOf(Vertex block) {
  const Outline::Block &source = outline_.blocks()[block];
  if (const Outline::Edge *only = KnownExit(source, {})) {
    blocks_[block].successors = {AddEdge(block, *only)};
    return;
  }
  ir::SmallVector<std::optional<EdgeId>> edgeOfArm(source.edges.size());
  for (const uint32_t arm : SuccessorArms(source)) {
    std::optional<EdgeId> &id = edgeOfArm[arm];
    if (id)
      ++edges_[*id].multiplicity;
    else
      id = AddEdge(block, source.edges[arm]);
    blocks_[block].successors.push_back(*id);
  }
}

ThreadedFlow::EdgeId ThreadedFlow::AddEdge(Vertex source, const Outline::Edge &first) {
  std::vector<const Outline::Edge *> path;
  size_t numRepeats = 0;
  size_t numDecisions = 0;
  for (const Outline::Edge *next = &first; next;) {
    path.push_back(next);
    numRepeats += next->transfer.kind == Kind::RepeatLoop ? 1 : 0;
    const Outline::Block &block = outline_.blocks()[next->target];
    const bool isDecision = Is<rvsdg::StructuralNode>(block.terminator) &&
                            !Is<rvsdg::ControlType>(PredicateOf(*block.terminator).type());
    const bool ends = block.isAnchored || numRepeats > MaxRepeatsThreaded ||
                      (isDecision && ++numDecisions > MaxDecisionsThreaded);
    next = ends ? nullptr : KnownExit(block, path);
  }
  const Vertex target = path.back()->target;
  edges_.push_back({source, target, std::move(path)});
  return edges_.size() - 1;
}

/// The edge that leaves the block when it is reached along `path`, if that is known.
const Outline::Edge *ThreadedFlow::KnownExit(const Outline::Block &block, Path path) const {
  if (!Is<rvsdg::StructuralNode>(block.terminator))
    return block.edges.size() == 1 ? block.edges.data() : nullptr;
  Output &predicate = Canonical(PredicateOf(*block.terminator));
  // Threading the program's own values around a loop could give the loop a second entry.
  if (!Is<rvsdg::ControlType>(predicate.type())) {
    const auto loopEdge = std::ranges::find_if(path.rbegin(), path.rend(), [](const auto *edge) {
      return edge->transfer.kind == Kind::EnterLoop || edge->transfer.kind == Kind::RepeatLoop;
    });
    path = path.last(loopEdge - path.rbegin());
  }
  const Traced traced = Trace(predicate, path);
  std::optional<uint64_t> value;
  if (const rvsdg::SimpleOperation *constant = ConstantOperationOf(*traced.value))
    value = constant->PredicateValue();
  else if (traced.byInvoke != Kind::None && Is<rvsdg::ControlType>(predicate.type()))
    value = traced.byInvoke == Kind::Return ? CallOperation::Returned : CallOperation::Unwound;
  const auto arm = value ? SelectorOf(*block.terminator).ArmFor(*value) : std::nullopt;
  return arm ? &block.edges[*arm] : nullptr;
}

Traced ThreadedFlow::Trace(Output &value, Path path) {
  Output *traced = &value;
  const Node *assigner = AssignerOf(value);
  for (auto edge = path.rbegin(); assigner && edge != path.rend(); ++edge) {
    const Transfer &transfer = (*edge)->transfer;
    if (transfer.node != assigner)
      continue;
    if (transfer.kind == Kind::Return || transfer.kind == Kind::Unwind)
      return {traced, transfer.kind};
    traced = &transfer.AssignedTo(*traced);
    assigner = AssignerOf(*traced);
  }
  return {traced};
}

const Node *ThreadedFlow::RepeatedLoop(const Edge &edge) {
  for (const Outline::Edge *step : ir::reverse(edge.path)) {
    if (step->transfer.kind == Kind::RepeatLoop)
      return step->transfer.node;
  }
  return nullptr;
}

/// A phi cannot tell two edges from one block apart, and a terminator holds the hints of one loop.
void ThreadedFlow::SplitAmbiguousEdges(Vertex block) {
  if (blocks_[block].successors.size() < 2)
    return;
  if (const Node *invoke = outline_.blocks()[block].terminator; As<CallOperation>(invoke))
    LeadToLandingPad(blocks_[block].successors[CallOperation::Unwound], *invoke);

  ir::SmallDenseSet<EdgeId> seenEdges;
  ir::SmallDenseSet<Vertex> seenTargets;
  const Node *firstLoop = nullptr;
  for (const EdgeId id : ir::to_vector(blocks_[block].successors)) {
    if (!seenEdges.insert(id).second)
      continue;
    const Node *loop = RepeatedLoop(edges_[id]);
    firstLoop = firstLoop ? firstLoop : loop;
    if (blocks_[edges_[id].target].padFor ||
        (seenTargets.insert(edges_[id].target).second && (!loop || loop == firstLoop)))
      continue;
    // The new block's edge takes over the path, and with it the loop's hints.
    edges_[id].target = InsertBlockBefore(edges_[id].target);
    std::swap(edges_[id].path, edges_.back().path);
  }
}

void ThreadedFlow::LeadToLandingPad(EdgeId unwind, const Node &invoke) {
  const Vertex target = edges_[unwind].target;
  rvsdg::Vertices &pads = pads_[target];
  auto pad = std::ranges::find_if(
      pads, [&](Vertex p) { return CatchTheSame(*blocks_[p].padFor, invoke); });
  if (pad == pads.end()) {
    pad = pads.insert(pads.end(), InsertBlockBefore(target));
    blocks_.back().padFor = &invoke;
  }
  edges_[unwind].target = *pad;
}

Vertex ThreadedFlow::InsertBlockBefore(Vertex target) {
  const Vertex block = blocks_.size();
  blocks_.emplace_back().successors = {static_cast<EdgeId>(edges_.size())};
  edges_.push_back({block, target, {}});
  return block;
}

} // namespace jlm::backend
