#include "llvm-backend/FunctionExporter.hpp"

#include "jlm/llvm/ir/Custom.hpp"
#include "jlm/llvm/ir/operators/Markers.hpp"
#include "llvm-backend/Annotations.hpp"
#include "llvm-backend/DebugExporter.hpp"
#include "llvm-backend/InstructionExporter.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::backend {
namespace {

class FunctionExporter {
public:
  FunctionExporter(ModuleExporter &module, const rvsdg::LambdaNode &lambda, ir::Function &function)
      : module_(module), lambda_(lambda), function_(function), outline_(lambda), flow_(outline_),
        blocks_(flow_.blocks().size()), values_(module, outline_, flow_, blocks_),
        debug_(lambda.body().arena(), outline_, flow_, values_) {}

  void Run() {
    for (ir::Argument &parameter : function_.args()) {
      const Output &argument = lambda_.body().argument(parameter.getArgNo());
      values_.Define(argument, &parameter);
      if (!parameter.hasName())
        parameter.setName(argument.name());
    }
    const rvsdg::Vertices order = ReversePostorder(flow_.graph());
    CreateBlocks(order);
    for (const Vertex block : order)
      EmitBlock(block);
    values_.CompletePhis();
    debug_.Emit();
    values_.RemoveTrivialPhis();
  }

private:
  /// The block that this one simply continues, if it is that block's only successor and has no
  /// other predecessor.
  Vertex ContinuedBlock(Vertex block) const {
    const auto &incoming = flow_.blocks()[block].incoming;
    const Vertex source = incoming.size() == 1 ? flow_.edge(incoming[0]).source : NoVertex;
    return source != NoVertex && flow_.blocks()[source].successors.size() == 1 && !JumpOf(source)
               ? source
               : NoVertex;
  }

  const Node *JumpOf(Vertex block) const {
    return flow_.IsFromOutline(block) ? outline_.blocks()[block].jump : nullptr;
  }

  void CreateBlocks(const rvsdg::Vertices &order) {
    // In the regions' order, which is close to the source's.
    rvsdg::Vertices layout = order;
    std::ranges::sort(layout);
    for (const Vertex block : layout) {
      if (ContinuedBlock(block) == NoVertex)
        blocks_[block] = ir::BasicBlock::Create(module_.context(), "", &function_);
      if (const Node *invoke = flow_.blocks()[block].padFor)
        Append(*ExportLandingPad(module_, *invoke), block);
    }
    for (const Vertex block : order) {
      if (!blocks_[block])
        blocks_[block] = blocks_[ContinuedBlock(block)];
    }
  }

  template <class Instruction>
  Instruction &Append(Instruction &instruction, Vertex block) {
    instruction.insertInto(blocks_[block], blocks_[block]->end());
    return instruction;
  }

  void EmitBlock(Vertex block) {
    debug_.MarkStart(block, *blocks_[block]);
    Node *terminator = nullptr;
    if (flow_.IsFromOutline(block)) {
      terminator = outline_.blocks()[block].terminator;
      for (const Outline::Item &item : outline_.blocks()[block].items) {
        if (Is<PhiFlagsOperation>(item.node))
          FlagPhi(*item.node, block);
        else if (Is<ViewOperation>(item.node))
          values_.Define(item.node->output(0), values_.At(item.node->operand(0), block));
        else if (item.node)
          EmitNode(*item.node, block);
        else
          debug_.MarkNote(*item.note, block, *blocks_[block]);
      }
    }
    debug_.MarkEnd(block, *blocks_[block]);
    EmitTerminator(terminator, block);
  }

  ir::Value *EmitNode(SimpleNode &node, Vertex block,
                      ir::ArrayRef<ir::BasicBlock *> successors = {}) {
    ir::SmallVector<ir::Value *> operands;
    for (const Input &input : node.inputs()) {
      if (!input.type().IsState())
        operands.push_back(values_.At(input.origin(), block));
    }
    ir::Value *value = ExportNode(module_, node, operands, successors);
    auto *instruction = dyn_cast<ir::Instruction>(value);
    if (instruction)
      Annotate(module_.metadata(), Append(*instruction, block), node.annotations);
    if (!value->getType()->isVoidTy()) {
      values_.Define(node.output(0), value);
      if (const std::string_view name = node.output(0).name(); instruction && !name.empty())
        instruction->setName(name);
    }
    return value;
  }

  /// The flags hold for the phi itself only if nothing else reads it.
  void FlagPhi(const SimpleNode &node, Vertex block) {
    ir::Value *value = values_.At(node.operand(0), block);
    values_.Define(node.output(0), value);
    Output &variable = Canonical(node.operand(0));
    const auto isThisNode = [&](const Input &user) { return user.node() == &node; };
    auto *phi = dyn_cast<ir::PHINode>(value);
    if (phi && AssignerOf(variable) && AllUsers(variable, isThisNode) &&
        values_.IsPhiOf(*phi, variable))
      Annotate(module_.metadata(), *phi, {.flags = node.annotations.flags});
  }

  void EmitTerminator(Node *terminator, Vertex block) {
    const auto &edges = flow_.blocks()[block].successors;
    ir::SmallVector<ir::BasicBlock *> successors;
    for (const ThreadedFlow::EdgeId id : edges)
      successors.push_back(blocks_[flow_.edge(id).target]);

    if (auto *simple = As<SimpleNode>(terminator)) {
      if (auto *call = dyn_cast<ir::CallInst>(EmitNode(*simple, block, successors)))
        EmitReturn(call->getType()->isVoidTy() ? nullptr : call, block);
    } else if (edges.empty()) {
      const bool isVoid = function_.getReturnType()->isVoidTy();
      EmitReturn(isVoid ? nullptr : values_.At(lambda_.body().result(0).origin(), block), block);
    } else if (edges.size() > 1) {
      EmitBranch(*terminator, successors, block);
    } else if (ContinuedBlock(flow_.edge(edges[0]).target) == NoVertex) {
      ir::BranchInst &jump = Append(*ir::BranchInst::Create(successors[0]), block);
      if (JumpOf(block))
        Annotate(module_.metadata(), jump, JumpOf(block)->annotations);
    } else {
      return;
    }

    for (const ThreadedFlow::EdgeId id : edges) {
      const Node *loop = ThreadedFlow::RepeatedLoop(flow_.edge(id));
      if (ir::MDNode *hints = loop ? module_.metadata().HintsOf(*loop) : nullptr)
        blocks_[block]->back().setMetadata(ir::LLVMContext::MD_loop, hints);
    }
  }

  void EmitReturn(ir::Value *value, Vertex block) {
    Annotate(module_.metadata(), Append(*ir::ReturnInst::Create(module_.context(), value), block),
             lambda_.annotations);
  }

  void EmitBranch(Node &branch, ir::ArrayRef<ir::BasicBlock *> successors, Vertex block) {
    const auto &cases = SelectorOf(branch).cases();
    ir::Value *predicate = values_.At(PredicateOf(branch), block);
    auto *type = cast<ir::IntegerType>(predicate->getType());
    if (type->getBitWidth() == 1) {
      auto &jump = Append(*ir::BranchInst::Create(successors[0], successors[1], predicate), block);
      Annotate(module_.metadata(), jump, branch.annotations);
      // Weights are in the order of the cases.
      if (!cases.empty() && cases[0].first == 0)
        jump.swapProfMetadata();
      return;
    }
    auto &choice = Append(*ir::SwitchInst::Create(predicate, successors[0], cases.size()), block);
    for (const auto [each, successor] : ir::zip(cases, successors.drop_front()))
      choice.addCase(ir::ConstantInt::get(type, each.first), successor);
    Annotate(module_.metadata(), choice, branch.annotations);
  }

  ModuleExporter &module_;
  const rvsdg::LambdaNode &lambda_;
  ir::Function &function_;
  Outline outline_;
  ThreadedFlow flow_;
  std::vector<ir::BasicBlock *> blocks_;
  ValueMap values_;
  DebugExporter debug_;
};

} // namespace

void ExportFunction(ModuleExporter &module, const rvsdg::LambdaNode &lambda,
                    ir::Function &function) {
  FunctionExporter(module, lambda, function).Run();
}

} // namespace jlm::backend
