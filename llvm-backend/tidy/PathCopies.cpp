#include "llvm-backend/tidy/PathCopies.hpp"

#include "llvm-backend/tidy/Conditions.hpp"
#include "llvm-backend/tidy/DecidedPaths.hpp"
#include "llvm-backend/tidy/Edits.hpp"

#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

namespace jlm::backend {
namespace {

/// With the test and the branch, which the copy does not need.
constexpr size_t MaxSize = 7;
/// For a state machine: the way around its loop, and all copies of that.
constexpr size_t MaxWayAround = 30;
constexpr size_t MaxSizeOfMachine = 400;
/// Selects in selects that choose a state.
constexpr size_t MaxChoiceDepth = 4;
/// To place the phis for one copied value may take a walk over all blocks. This bounds the blocks
/// of all such walks.
constexpr size_t MaxWork = 4'000'000;

/// Makes one copy of the paths for each successor that they decide for.
class Threader {
public:
  Threader(ir::BasicBlock &branch, const DecidedPaths &paths) : branch_(branch), paths_(paths) {}

  /// Gives the number of values that it has copied.
  size_t Run() {
    for (const auto &[edge, successor] : paths_.deciding) {
      for (ir::BasicBlock *block : paths_.BlocksFor(*successor))
        AddCopy(*block, *successor);
    }
    // The copies are connected first, while the originals still have their edges.
    for (const auto &[key, copy] : copies_)
      Connect(*copy, *key.first, key.second);
    for (const auto &[edge, successor] : paths_.deciding)
      Redirect(*edge.first, *edge.second, *copies_.lookup({edge.second, successor}));
    for (const auto &[original, twins] : twins_)
      Reconcile(*original, twins);
    return twins_.size();
  }

private:
  void AddCopy(ir::BasicBlock &block, ir::BasicBlock &successor) {
    ir::BasicBlock *&copy = copies_[{&block, &successor}];
    if (copy)
      return;
    ir::ValueToValueMapTy values;
    copy = ir::CloneBasicBlock(&block, values, "", block.getParent());
    copy->moveAfter(&block);
    ir::remapInstructionsInBlocks({copy}, values);
    for (ir::PHINode &phi : copy->phis())
      phi.removeIncomingValueIf([](unsigned) { return true; }, /*DeletePHIIfEmpty=*/false);
    for (const auto &[original, twin] : ir::zip(block, *copy)) {
      if (!original.getType()->isVoidTy())
        twins_[&original].push_back(&twin);
    }
  }

  void Connect(ir::BasicBlock &copy, ir::BasicBlock &original, ir::BasicBlock *decided) {
    if (&original == &branch_) {
      ir::Instruction *choice = copy.getTerminator();
      ir::BranchInst::Create(decided, choice->getIterator())->setDebugLoc(choice->getDebugLoc());
      choice->eraseFromParent();
    }
    ir::Instruction &terminator = *copy.getTerminator();
    for (unsigned i = 0; i < terminator.getNumSuccessors(); ++i) {
      const BlockEdge edge{&original, terminator.getSuccessor(i)};
      ir::BasicBlock *version =
          paths_.passing.contains(edge) ? decided : paths_.deciding.lookup(edge);
      ir::BasicBlock &next = version ? *copies_.lookup({edge.second, version}) : *edge.second;
      terminator.setSuccessor(i, &next);
      AddIncoming(next, copy, edge);
    }
  }

  static void Redirect(ir::BasicBlock &source, ir::BasicBlock &block, ir::BasicBlock &copy) {
    ir::Instruction &terminator = *source.getTerminator();
    for (unsigned i = 0; i < terminator.getNumSuccessors(); ++i) {
      if (terminator.getSuccessor(i) != &block)
        continue;
      terminator.setSuccessor(i, &copy);
      AddIncoming(copy, source, {&source, &block});
      for (ir::PHINode &phi : block.phis())
        phi.removeIncomingValue(&source, /*DeletePHIIfEmpty=*/false);
    }
  }

  /// For a new edge that stands for an original one.
  static void AddIncoming(ir::BasicBlock &target, ir::BasicBlock &source, BlockEdge original) {
    for (const auto &[phi, model] : ir::zip(target.phis(), original.second->phis()))
      phi.addIncoming(model.getIncomingValueForBlock(original.first), &source);
  }

  /// Gives each user the one of the value's definitions that has run last, by new phis.
  static void Reconcile(ir::Instruction &original, ir::ArrayRef<ir::Instruction *> twins) {
    ir::SmallVector<ir::Use *> uses;
    for (ir::Use &use : original.uses()) {
      const auto *user = cast<ir::Instruction>(use.getUser());
      if (isa<ir::PHINode>(user) || user->getParent() != original.getParent())
        uses.push_back(&use);
    }
    ir::SSAUpdater updater;
    updater.Initialize(original.getType(), "");
    updater.AddAvailableValue(original.getParent(), &original);
    for (ir::Instruction *twin : twins)
      updater.AddAvailableValue(twin->getParent(), twin);
    for (ir::Use *use : uses)
      updater.RewriteUse(*use);
    updater.UpdateDebugValues(&original);
  }

  ir::BasicBlock &branch_;
  const DecidedPaths &paths_;
  /// By the original, and the successor that the branch will take.
  ir::MapVector<BlockEdge, ir::BasicBlock *> copies_;
  ir::MapVector<ir::Instruction *, ir::SmallVector<ir::Instruction *, 2>> twins_;
};

/// Turns a select at the end of its block, which only a phi uses, into a branch.
void Unfold(ir::SelectInst &select) {
  ir::BasicBlock &block = *select.getParent();
  ir::BasicBlock &next = *block.getSingleSuccessor();
  ir::Instruction *jump = block.getTerminator();
  std::array<ir::BasicBlock *, 2> arms{};
  for (const auto &[index, arm] : ir::enumerate(arms)) {
    arm = ir::BasicBlock::Create(block.getContext(), "", block.getParent(), &next);
    jump->clone()->insertInto(arm, arm->end());
    ir::Value *chosen = select.getOperand(1 + index);
    if (auto *inner = dyn_cast<ir::SelectInst>(chosen);
        inner && inner->hasOneUse() && inner->getParent() == &block)
      inner->moveBefore(arm->begin());
    for (ir::PHINode &phi : next.phis()) {
      ir::Value *incoming = phi.getIncomingValueForBlock(&block);
      phi.addIncoming(incoming == &select ? chosen : incoming, arm);
    }
  }
  for (ir::PHINode &phi : next.phis())
    phi.removeIncomingValue(&block);
  // The select might have given poison that nothing looks at.
  auto *condition = new ir::FreezeInst(select.getCondition(), "", jump->getIterator());
  ir::BranchInst::Create(arms[0], arms[1], condition, jump->getIterator())
      ->setDebugLoc(select.getDebugLoc());
  jump->eraseFromParent();
  select.eraseFromParent();
}

class Threading {
public:
  explicit Threading(const Dominance &dominance) {
    for (ir::BasicBlock *block : dominance.blocks()) {
      if (dominance.IsLoopHead(*block))
        loopHeads_.insert(block);
    }
  }

  /// It leaves loops as they are: to copy a head, or to jump to one, would give its loop more
  /// entries or more latches.
  bool ThreadShortPaths(ir::BasicBlock &branch) {
    DecidedPaths paths = DecidedPaths::To(
        branch, MaxSize, [&](ir::BasicBlock &block) { return !loopHeads_.contains(&block); });
    paths.deciding.remove_if([&](const auto &entry) {
      return loopHeads_.contains(entry.second) || HasWidePhis(*entry.second);
    });
    numCopiedValues_ += Threader(branch, paths).Run();
    return !paths.deciding.empty();
  }

  bool ThreadStateMachine(ir::BasicBlock &branch) {
    const auto *choice = dyn_cast<ir::SwitchInst>(branch.getTerminator());
    if (!choice || !isa<ir::PHINode>(choice->getCondition()))
      return false;
    const BlockSet states(succ_begin(&branch), succ_end(&branch));
    const size_t room = std::min(MaxWayAround, MaxSizeOfMachine / states.size());
    const auto search = [&] {
      return DecidedPaths::To(branch, room, [](ir::BasicBlock &) { return true; });
    };
    DecidedPaths paths = search();
    const auto goesAround = [&](const BlockEdge &edge) { return loopHeads_.contains(edge.second); };
    // The first state alone does not repay a copy.
    if (paths.deciding.size() + paths.choices.size() < 3 ||
        (ir::none_of(paths.passing, goesAround) && ir::none_of(paths.deciding.keys(), goesAround)))
      return false;
    for (size_t depth = 0; depth < MaxChoiceDepth && !paths.choices.empty(); ++depth) {
      ir::SmallPtrSet<const ir::BasicBlock *, 4> unfolded;
      for (ir::SelectInst *select : paths.choices) {
        if (unfolded.insert(select->getParent()).second)
          Unfold(*select);
      }
      paths = search();
    }
    numCopiedValues_ += Threader(branch, paths).Run();
    return true;
  }

  size_t num_copied_values() const { return numCopiedValues_; }

private:
  size_t numCopiedValues_ = 0;
  ir::SmallPtrSet<const ir::BasicBlock *, 16> loopHeads_;
};

} // namespace

bool ThreadThroughCopies(const Dominance &dominance) {
  Threading threading(dominance);
  bool hasCopied = false;
  for (ir::BasicBlock *block : dominance.blocks()) {
    if (ConditionOf(*block->getTerminator()) &&
        threading.num_copied_values() * dominance.blocks().size() < MaxWork)
      hasCopied |= threading.ThreadStateMachine(*block) || threading.ThreadShortPaths(*block);
  }
  return hasCopied;
}

} // namespace jlm::backend
