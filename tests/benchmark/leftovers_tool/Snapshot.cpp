#include "tests/benchmark/leftovers_tool/Snapshot.hpp"

#include "tests/benchmark/leftovers_tool/Labels.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace leftovers {
namespace {

/// The operands that a reader expects: no callee, and successors in the order of the text.
llvm::SmallVector<llvm::Value *> OperandsOf(llvm::Instruction &instruction) {
  llvm::SmallVector<llvm::Value *> operands;
  auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  for (llvm::Value *operand : call ? call->data_ops() : instruction.operands()) {
    if (!llvm::isa<llvm::BasicBlock>(operand))
      operands.push_back(operand);
  }
  if (instruction.isTerminator())
    llvm::append_range(operands, llvm::successors(&instruction));
  return operands;
}

bool IsOpaque(const llvm::Instruction &instruction) {
  if (llvm::isa<llvm::CallBase>(instruction) && !llvm::isa<llvm::IntrinsicInst>(instruction))
    return true;
  return instruction.mayReadOrWriteMemory() ||
         llvm::isa<llvm::PHINode, llvm::AllocaInst, llvm::LandingPadInst>(instruction);
}

} // namespace

Snapshot::Snapshot(llvm::Module &module) {
  for (llvm::Function &function : module) {
    Function &copy = functions.emplace_back(Function{function.getName().str(), {}});
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      Node &node = NodeOf(instruction);
      Node &block = NodeOf(*instruction.getParent());
      node.opcode = instruction.getOpcode();
      node.flags = instruction.getRawSubclassOptionalData();
      node.has_effects = instruction.mayHaveSideEffects() || instruction.isTerminator();
      node.is_opaque = IsOpaque(instruction);
      node.block = &block;
      for (llvm::Value *operand : OperandsOf(instruction))
        node.operands.push_back(&NodeOf(*operand));
      block.operands.push_back(&node);
      copy.instructions.push_back(&node);
    }
  }
}

const Node *Snapshot::Find(const llvm::Value *value) const {
  // A new value may have the address of a deleted one.
  const Node *node = by_value_.lookup(value);
  return node && node->Now() ? node : nullptr;
}

Node &Snapshot::NodeOf(llvm::Value &value) {
  Node *&node = by_value_[&value];
  if (node)
    return *node;
  node = &nodes_.emplace_back(&value);
  if (llvm::isa<llvm::Instruction>(value))
    node->kind = Node::Kind::Instruction;
  else if (llvm::isa<llvm::BasicBlock>(value))
    node->kind = Node::Kind::Block;
  else if (llvm::isa<llvm::Constant>(value))
    node->kind = Node::Kind::Constant;
  node->label = LabelOf(value);
  node->detail = DetailOf(value);
  return *node;
}

} // namespace leftovers
