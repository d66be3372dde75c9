// A copy of a module's dependences that outlives its instructions, and learns what became of them.

#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueHandle.h>

#include <deque>
#include <string>
#include <vector>

namespace leftovers {

/// An instruction, a block, an argument or a constant, as it was when the snapshot was taken.
struct Node final : llvm::CallbackVH {
  enum class Kind { Instruction, Block, Variable, Constant };

  explicit Node(llvm::Value *value) : CallbackVH(value) {}

  /// The value, or null once it is deleted.
  llvm::Value *Now() const { return getValPtr(); }
  void allUsesReplacedWith(llvm::Value *other) override { replacement = other; }

  Kind kind = Kind::Variable;
  unsigned opcode = 0;
  unsigned flags = 0;
  /// It cannot die just because its users did.
  bool has_effects = false;
  /// A load, a phi or a call: its operands say little of its value.
  bool is_opaque = false;
  /// What stands for it in a shape, such as `icmp eq` or `c`.
  std::string label;
  /// What stands for it in an example, with its name, flags and type.
  std::string detail;
  /// For a block, its instructions.
  std::vector<const Node *> operands;
  const Node *block = nullptr;
  llvm::WeakTrackingVH replacement;
};

class Snapshot {
public:
  struct Function {
    std::string name;
    std::vector<const Node *> instructions;
  };

  explicit Snapshot(llvm::Module &module);

  /// The node of a value that has lived since the snapshot, or null.
  const Node *Find(const llvm::Value *value) const;

  std::vector<Function> functions;

private:
  Node &NodeOf(llvm::Value &value);

  std::deque<Node> nodes_;
  llvm::DenseMap<const llvm::Value *, Node *> by_value_;
};

} // namespace leftovers
