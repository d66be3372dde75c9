#include "llvm-frontend/FunctionImporter.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Markers.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "llvm-frontend/InstructionImporter.hpp"
#include "llvm-frontend/Locals.hpp"
#include "llvm-frontend/LoopExits.hpp"
#include "llvm-frontend/Phis.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/flow/FlowConversion.hpp"

namespace jlm::frontend {
namespace {

using rvsdg::Selector;

class FunctionImporter final : rvsdg::BlockTranslator {
public:
  FunctionImporter(ModuleContext &module, const ir::Function &function, const ControlFlow &flow,
                   const rvsdg::LoopForest &loops, bool promoteLocals)
      : function_(function), context_(module, function), flow_(flow), loops_(loops),
        locals_(context_, function, promoteLocals), phis_(context_, flow_, loops_) {
    if (!function.getReturnType()->isVoidTy())
      result_ =
          builder().Declare(module.TypeOf(function.getReturnType()), Lifetime::WithinIteration);
  }

  size_t Run() {
    ConvertFlow(flow_.graph(), loops_, flow_.exit(), builder(), *this);
    Outputs results;
    if (result_)
      results.push_back(&builder().Read(*result_));
    results.push_back(&builder().Read(context_.io_state()));
    results.push_back(&builder().Read(context_.memory_state()));
    context_.lambda().SetResults(results);
    builder().Finish();
    context_.module().graph().ReferencesOf(context_.module().SymbolOf(function_));
    return locals_.NumPromoted();
  }

private:
  rvsdg::StructuredBuilder &builder() { return context_.builder(); }
  llvm::Module &graph() { return context_.module().graph(); }

  void TranslateBlock(Vertex block) override {
    for (const ir::Instruction &instruction : flow_.BlockOf(block)) {
      locals_.ImportDebugRecords(instruction);
      if (isa<ir::PHINode, ir::LandingPadInst>(instruction))
        phis_.Receive(instruction);
      else if (const auto *exit = dyn_cast<ir::ReturnInst>(&instruction))
        TranslateReturn(*exit);
      else if (isa<ir::InvokeInst>(instruction))
        invokes_[block] = ImportInstruction(context_, instruction);
      else if (isa<ir::BranchInst>(instruction) && instruction.getNumSuccessors() == 1 &&
               function_.hasOptNone())
        context_.Add(JumpOperation(), {}).annotations.location = instruction.getDebugLoc().get();
      else if (!isa<ir::BranchInst, ir::SwitchInst>(instruction) && !locals_.Absorb(instruction))
        ImportInstruction(context_, instruction);
    }
  }

  void TranslateReturn(const ir::ReturnInst &exit) {
    if (result_)
      builder().Write(*result_, context_.ValueOf(*exit.getReturnValue()));
    context_.lambda().annotations = context_.module().AnnotationsOf(exit);
  }

  Choice TranslateBranch(Vertex block) override {
    const ir::Instruction &terminator = *flow_.BlockOf(block).getTerminator();
    if (const SimpleNode *invoke = invokes_.lookup(block))
      return {CallOperation::Outcome(*invoke), CallOperation::OutcomeSelector()};
    if (const auto *choice = dyn_cast<ir::SwitchInst>(&terminator))
      return TranslateSwitch(block, *choice);
    return {context_.ValueOf(*cast<ir::BranchInst>(terminator).getCondition()), Selector::IfElse(),
            context_.module().AnnotationsOf(terminator)};
  }

  Choice TranslateSwitch(Vertex block, const ir::SwitchInst &choice) {
    ir::DenseMap<Vertex, uint32_t> arms;
    for (const Vertex successor : flow_.graph().successors(block))
      arms.try_emplace(successor, arms.size());
    Output *predicate = &context_.ValueOf(*choice.getCondition());
    const bool isTooWide = !predicate->type().IsPredicate();
    std::vector<Selector::Case> cases;
    for (const auto &each : choice.cases())
      cases.emplace_back(isTooWide ? each.getCaseIndex() : each.getCaseValue()->getZExtValue(),
                         arms.lookup(flow_.VertexOf(*each.getCaseSuccessor())));
    if (isTooWide)
      predicate = &CaseIndex(choice, *predicate);

    rvsdg::Annotations annotations = context_.module().AnnotationsOf(choice);
    // On an i1 it comes back as a `br`, whose weights are in another order.
    if (&predicate->type() == &BoolType())
      DropMetadata<BranchWeights>(annotations, graph());
    // The default is LLVM's first successor.
    return {*predicate, Selector(arms.size(), std::move(cases), 0), annotations};
  }

  /// The position of the case that matches, for a value that does not fit in a selector.
  Output &CaseIndex(const ir::SwitchInst &choice, Output &value) {
    const Type &type = *IntegerType::Create(32);
    Output *index = &IntegerConstantOperation::Create(value.region(), type, -1);
    for (const auto &each : choice.cases()) {
      Output &matches =
          CompareOperation::Create(Relation::Eq, value, context_.ValueOf(*each.getCaseValue()));
      index = &SelectOperation::Create(
          matches, IntegerConstantOperation::Create(value.region(), type, each.getCaseIndex()),
          *index);
    }
    return *index;
  }

  void TranslateEdge(Vertex source, Vertex target) override {
    phis_.Send(source, target);
    const auto successors = flow_.graph().successors(source);
    if (successors.size() > 1 && target == successors[0])
      HoldBackBranch();
    const SimpleNode *invoke = invokes_.lookup(source);
    if (const auto *pad = invoke ? flow_.BlockOf(target).getLandingPadInst() : nullptr)
      phis_.SendException(*pad, RouteTo(builder().region(), CallOperation::Exception(*invoke)));
  }

  /// Routes the I/O state into the current gamma or theta; see `Type::HoldsBackBranches`.
  void HoldBackBranch() { builder().Read(context_.io_state()); }

  void FinishLoop(const rvsdg::Loop &loop, rvsdg::ThetaNode &theta) override {
    HoldBackBranch();
    if (const ir::MDNode *hints = HintsOf(loop))
      SetMetadata(theta.annotations, graph(), ImportLoopHints(*hints));
    const bool mustEnd = function_.mustProgress() || function_.willReturn() ||
                         LoopHints::Of(theta).Has(LoopHint::MustProgress);
    if (!mustEnd || !loop.hasExit)
      context_.Add(MayNotEndOperation(), {});
  }

  /// As in LLVM, hints count only if every latch carries the same.
  const ir::MDNode *HintsOf(const rvsdg::Loop &loop) const {
    const auto hintsAt = [&](Vertex latch) {
      return flow_.BlockOf(latch).getTerminator()->getMetadata(ir::LLVMContext::MD_loop);
    };
    const ir::MDNode *hints = hintsAt(loop.latches[0]);
    const bool agree = ir::all_of(loop.latches, [&](Vertex v) { return hintsAt(v) == hints; });
    return agree && loop.headers.size() == 1 ? hints : nullptr;
  }

  const ir::Function &function_;
  FunctionContext context_;
  const ControlFlow &flow_;
  const rvsdg::LoopForest &loops_;
  Locals locals_;
  Phis phis_;
  std::optional<Variable> result_;
  ir::DenseMap<Vertex, SimpleNode *> invokes_;
};

} // namespace

std::optional<std::string> WhyNotConvertible(const ir::Function &function) {
  for (const ir::BasicBlock &block : function) {
    const auto *jump = dyn_cast<ir::CallBrInst>(block.getTerminator());
    if (jump && !jump->isInlineAsm())
      return "it uses an intrinsic that branches";
    // The assembly could jump there through that address, past the code that tells its outcome.
    if (jump && ir::any_of(jump->getIndirectDests(), std::mem_fn(&ir::BasicBlock::hasAddressTaken)))
      return "it takes the address of a label of an asm goto";
    if (block.isEHPad() && !block.isLandingPad())
      return "it uses Windows funclet exceptions";
  }
  return std::nullopt;
}

size_t ImportFunction(ModuleContext &module, ir::Function &function, bool promoteLocals) {
  const ControlFlow flow(function);
  const rvsdg::LoopForest loops(flow.graph());
  HandOverAtLoopExits(function, flow, loops);
  return FunctionImporter(module, function, flow, loops, promoteLocals).Run();
}

} // namespace jlm::frontend
