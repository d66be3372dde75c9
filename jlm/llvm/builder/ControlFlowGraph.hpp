#pragma once

/// \file
/// The three-address builder: basic blocks and branches, with variables that are assigned freely.
/// The code that restructures LLVM's functions turns them into a lambda, whatever their shape.

#include "jlm/llvm/builder/Instructions.hpp"
#include "jlm/llvm/ir/ThreeAddressCode.hpp"

namespace jlm::llvm {

class ControlFlowGraph;

/// Codes that run in order, and then one ending: `Jump`, `Branch`, `Switch`, `Return` or
/// `Unreachable`. A call that computes something gives a new variable that holds the result.
class BasicBlock final : public Instructions<const Variable *, const Variable *> {
public:
  /// A value of a `Switch`, and where it leads.
  using Case = std::pair<int64_t, const BasicBlock *>;

  /// Where control goes from the block.
  struct Ending {
    /// Distinct. Without any, the block returns or is unreachable.
    std::vector<const BasicBlock *> successors = {};
    /// What it branches on, or returns; may be null.
    const Variable *operand = nullptr;
    /// Arm `i` leads to successor `i`.
    std::optional<rvsdg::Selector> selector = std::nullopt;
    bool returns = false;
  };

  /// \cond internal
  /// Use `ControlFlowGraph::AddBlock`.
  BasicBlock(ControlFlowGraph &graph, std::string name);
  /// \endcond
  BasicBlock(const BasicBlock &) = delete;
  BasicBlock &operator=(const BasicBlock &) = delete;

  const std::string &name() const { return name_; }
  const std::vector<std::unique_ptr<ThreeAddressCode>> &codes() const { return codes_; }
  /// Nothing while the block is open.
  const std::optional<Ending> &ending() const { return ending_; }

  ThreeAddressCode &Append(std::unique_ptr<ThreeAddressCode> code);
  /// Appends any operation. Its states may be left out of the operands, and are then the graph's.
  /// Gives its first result that is no state, or null.
  const Variable *Compute(const rvsdg::SimpleOperation &operation, Variables operands = {});
  void Assign(const Variable *target, const Variable *source);

  void Jump(const BasicBlock &target);
  void Branch(const Variable *condition, const BasicBlock &ifTrue, const BasicBlock &ifFalse);
  /// Branches on an integer of up to 64 bits.
  void Switch(const Variable *value, const std::vector<Case> &cases, const BasicBlock &otherwise);
  /// `value` is null in a function without a result.
  void Return(const Variable *value = nullptr);
  /// Promises that control does not get here.
  void Unreachable();

private:
  const Variable *Emit(const rvsdg::SimpleOperation &operation, const Variables &operands,
                       Flags flags) override;
  void CheckOpen() const;
  void CheckIsOwn(const Variable *variable) const;
  void End(Ending ending);

  ControlFlowGraph &graph_;
  std::string name_;
  std::vector<std::unique_ptr<ThreeAddressCode>> codes_;
  std::optional<Ending> ending_;
};

/// The body of one function, as blocks. A variable holds poison until it is assigned.
class ControlFlowGraph {
public:
  /// `function` is a declaration in the module.
  ControlFlowGraph(Module &module, Symbol &function);
  ControlFlowGraph(const ControlFlowGraph &) = delete;
  ControlFlowGraph &operator=(const ControlFlowGraph &) = delete;

  Module &module() const { return module_; }
  Symbol &function() const { return function_; }

  /// Where the function starts. It may be the target of a jump.
  BasicBlock &entry() { return blocks_.front(); }
  /// The name is for messages, and need not be unique.
  BasicBlock &AddBlock(std::string name = {});

  const Variable *parameter(size_t index) const;
  /// The states that the function takes and gives. An effect reads one, and assigns it again.
  const Variable *io_state() const { return ioState_; }
  /// See `io_state`.
  const Variable *memory_state() const { return memoryState_; }
  /// A variable that lives as long as the graph, and that no other graph may use.
  const Variable *AddVariable(const TypePtr &type, std::string name = {});
  /// A variable that starts with the address of an object, which lives as long as the call.
  const Variable *Alloca(const TypePtr &type, std::string name = {});

  /// Promises that each loop with an exit ends, so that one without effects may be removed.
  void AssumeLoopsEnd() { loopsEnd_ = true; }

  /// Defines the function, from the blocks that the entry reaches. Throws, and defines nothing, if
  /// one of those has no ending, or reads a variable that none of them assigns. A
  /// `driver::Program` then finds the function by itself; without one, call `Module::Link`.
  rvsdg::LambdaNode &Convert() const;

private:
  class Converter;

  Module &module_;
  Symbol &function_;
  std::deque<BasicBlock> blocks_;
  std::deque<Variable> variables_;
  Variables parameters_;
  const Variable *ioState_;
  const Variable *memoryState_;
  /// An address, and the type of its object.
  std::vector<std::pair<const Variable *, TypePtr>> allocas_;
  bool loopsEnd_ = false;
};

} // namespace jlm::llvm
