#include "llvm-backend/ValueMap.hpp"

#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Gamma.hpp"

#include <llvm/ADT/SetVector.h>

namespace jlm::backend {
namespace {

using Kind = Transfer::Kind;

/// The one value that a phi can have besides itself, or null.
ir::Value *OnlyIncoming(const ir::PHINode &phi) {
  ir::Value *only = nullptr;
  for (ir::Value *incoming : phi.incoming_values()) {
    if (incoming != &phi && only && incoming != only)
      return nullptr;
    only = incoming != &phi ? incoming : only;
  }
  return only;
}

} // namespace

ValueMap::ValueMap(ModuleExporter &module, const Outline &outline, const ThreadedFlow &flow,
                   const std::vector<ir::BasicBlock *> &blocks)
    : module_(module), outline_(outline), flow_(flow), blocks_(blocks), dominators_(flow.graph()) {
  for (Vertex block = 0; flow.IsFromOutline(block); ++block) {
    const Node *invoke = outline.blocks()[block].terminator;
    if (!As<CallOperation>(invoke) || flow.blocks()[block].successors.empty())
      continue;
    const ThreadedFlow::Edge &edge =
        flow.edge(flow.blocks()[block].successors[CallOperation::Returned]);
    if (flow.blocks()[edge.target].incoming.size() == 1 && !ThreadedFlow::RepeatedLoop(edge))
      returnBlocks_[invoke] = edge.target;
  }
}

ir::Value *ValueMap::Peek(Output &output, Vertex block) {
  // A constant may stand outside all functions, and then has no home here.
  if (const rvsdg::SimpleOperation *constant = ConstantOperationOf(output))
    return module_.ValueOf(*constant);
  if (!output.IsLive())
    return nullptr;
  return Lookup({&Canonical(output)}, block, false);
}

ir::Value *ValueMap::Peek(Output &output, const ThreadedFlow::Edge &edge, size_t pathLength) {
  if (ConstantOperationOf(output) || !output.IsLive())
    return Peek(output, edge.source);
  return Lookup(ThreadedFlow::Trace(Canonical(output), std::span(edge.path).first(pathLength)),
                edge.source, false, edge.target);
}

ir::Value *ValueMap::Lookup(Traced traced, Vertex block, bool mayAddPhis, Vertex pad) {
  ir::SmallVector<std::pair<const Output *, Vertex>> visited;
  ir::Value *value = nullptr;
  while (traced.byInvoke == Kind::None && AssignerOf(*traced.value)) {
    JumpToHome(traced.value, block);
    if (!AssignerOf(*traced.value))
      break;
    if (const auto known = found_.find({traced.value, block}); known != found_.end()) {
      value = known->second;
      traced.value = nullptr;
      break;
    }
    visited.emplace_back(traced.value, block);
    const auto &incoming = flow_.blocks()[block].incoming;
    if (incoming.size() != 1) {
      value = mayAddPhis ? AddPhi(*traced.value, block) : nullptr;
      traced.value = nullptr;
      break;
    }
    const ThreadedFlow::Edge &edge = flow_.edge(incoming[0]);
    traced = ThreadedFlow::Trace(*traced.value, edge.path);
    pad = std::exchange(block, edge.source);
  }

  if (traced.byInvoke != Kind::None) {
    value = AssignedByInvoke(traced, pad);
  } else if (traced.value) {
    const Vertex home = traced.value->node() ? outline_.HomeOf(*traced.value->node()) : NoVertex;
    if (mayAddPhis || home == NoVertex || dominators_.Dominates(home, block))
      value = Direct(*traced.value);
  }
  for (const auto &key : visited)
    found_[key] = value;
  return value;
}

/// If the variable is one value or else poison, and that value is settled in a dominating block,
/// looks there instead. This keeps the lookup of a long-lived value short.
void ValueMap::JumpToHome(Output *&variable, Vertex &block) {
  if (!flow_.IsFromOutline(block))
    return;
  for (Output *candidate : {&OnlySource(*variable), variable}) {
    const Node *assigner = AssignerOf(*candidate);
    const Node *producer = assigner ? assigner : candidate->node();
    const bool isAnywhere = !assigner && (!producer || ConstantOperationOf(*candidate));
    Vertex home = isAnywhere ? 0 : outline_.HomeOf(*producer);
    if (As<CallOperation>(assigner) && candidate == CallOperation::Value(*assigner))
      home = returnBlocks_.lookup_or(assigner, home);
    if (home <= block && dominators_.Dominates(home, block)) {
      variable = candidate;
      block = home;
      return;
    }
  }
}

/// Looks through the gammas that have poison in all arms but one. Undef will do as well, as for a
/// local that is not set yet, if that one arm computes the value: its home then proves the way
/// taken.
Output &ValueMap::OnlySource(Output &variable) {
  ir::SmallVector<Output *> chain;
  Output *source = &variable;
  while (const auto *gamma = As<rvsdg::GammaNode>(source->node())) {
    if (Output *known = onlySources_.Get(*source)) {
      source = known;
      break;
    }
    chain.push_back(source);
    ir::SmallSetVector<Output *, 2> results;
    bool hasUndef = false;
    bool isComputedInside = false;
    for (size_t i = 0; i < gamma->arms().size() && results.size() < 2; ++i) {
      Output &result = Canonical(gamma->arm(i).result(source->index()).origin());
      if (Is<UndefOperation>(result.node()))
        hasUndef = true;
      else if (!IsPoison(result) && results.insert(&result))
        isComputedInside = &result.region() == &gamma->arm(i) && !ConstantOperationOf(result);
    }
    if (results.size() != 1 || (hasUndef && !isComputedInside))
      break;
    source = results[0];
  }
  for (const Output *link : chain)
    onlySources_[*link] = source;
  return *source;
}

ir::Value *ValueMap::AssignedByInvoke(const Traced &traced, Vertex pad) {
  const Node &invoke = *traced.value->node();
  ir::Type *type = module_.TypeOf(traced.value->type());
  const bool hasReturned = traced.byInvoke == Kind::Return;
  if (traced.value == &CallOperation::Outcome(invoke))
    return ir::ConstantInt::get(type,
                                hasReturned ? CallOperation::Returned : CallOperation::Unwound);
  if (hasReturned == (traced.value == &CallOperation::Exception(invoke)))
    return ir::PoisonValue::get(type);
  return hasReturned ? values_.Get(*traced.value) : blocks_[pad]->getLandingPadInst();
}

ir::Value *ValueMap::Direct(Output &value) {
  if (const rvsdg::SimpleOperation *constant = ConstantOperationOf(value))
    return module_.ValueOf(*constant);
  return Is<ConstantAggregateOperation>(value.node()) ? module_.ConstantOf(value)
                                                      : values_.Get(value);
}

ir::Value *ValueMap::AddPhi(Output &variable, Vertex block) {
  ir::Type *type = module_.TypeOf(variable.type());
  const size_t numEdges = flow_.blocks()[block].incoming.size();
  if (numEdges == 0)
    return ir::PoisonValue::get(type);
  ir::PHINode *phi = ir::PHINode::Create(type, numEdges, variable.name(), blocks_[block]->begin());
  phis_.push_back({phi, &variable, block});
  return phi;
}

void ValueMap::CompletePhis() {
  // NOLINTNEXTLINE(modernize-loop-convert): the lookups add more phis.
  for (size_t i = 0; i < phis_.size(); ++i) {
    const Phi phi = phis_[i];
    for (const ThreadedFlow::EdgeId id : flow_.blocks()[phi.block].incoming) {
      const ThreadedFlow::Edge &edge = flow_.edge(id);
      ir::Value *value =
          Lookup(ThreadedFlow::Trace(*phi.variable, edge.path), edge.source, true, phi.block);
      for (size_t copy = 0; copy < edge.multiplicity; ++copy)
        phi.node->addIncoming(value, blocks_[edge.source]);
    }
  }
}

/// An unwind edge's exception exists only after the pad's phis. A phi that takes it is the
/// exception itself, or, if other edges bring something else, a choice that is made after the pad.
void ValueMap::ChooseExceptionAfterPad(const Phi &phi) {
  ir::BasicBlock &block = *blocks_[phi.block];
  ir::LandingPadInst *exception = block.getLandingPadInst();
  const auto &incoming = flow_.blocks()[phi.block].incoming;
  const auto takesException = [&](ThreadedFlow::EdgeId id) {
    const Traced traced = ThreadedFlow::Trace(*phi.variable, flow_.edge(id).path);
    return traced.byInvoke == Kind::Unwind &&
           traced.value == &CallOperation::Exception(*traced.value->node());
  };
  if (ir::none_of(incoming, takesException))
    return;
  if (ir::all_of(incoming, takesException)) {
    phi.node->replaceAllUsesWith(exception);
    return;
  }
  ir::LLVMContext &context = module_.context();
  auto *isFresh =
      ir::PHINode::Create(ir::Type::getInt1Ty(context), incoming.size(), "", block.begin());
  for (const auto [i, id] : ir::enumerate(incoming)) {
    isFresh->addIncoming(ir::ConstantInt::getBool(context, takesException(id)),
                         phi.node->getIncomingBlock(i));
    if (takesException(id))
      phi.node->setIncomingValue(i, ir::PoisonValue::get(exception->getType()));
  }
  auto *choice =
      ir::SelectInst::Create(isFresh, exception, exception, "", block.getFirstInsertionPt());
  phi.node->replaceAllUsesWith(choice);
  choice->setFalseValue(phi.node);
}

void ValueMap::RemoveTrivialPhis() {
  ir::SetVector<ir::PHINode *> pending;
  for (const Phi &phi : phis_) {
    if (flow_.blocks()[phi.block].padFor)
      ChooseExceptionAfterPad(phi);
    pending.insert(phi.node);
  }
  while (!pending.empty()) {
    ir::PHINode *phi = pending.pop_back_val();
    ir::Value *only = OnlyIncoming(*phi);
    if (!only)
      continue;
    for (ir::User *user : phi->users()) {
      if (auto *other = dyn_cast<ir::PHINode>(user); other && other != phi)
        pending.insert(other);
    }
    phi->replaceAllUsesWith(only);
    phi->eraseFromParent();
  }
}

} // namespace jlm::backend
