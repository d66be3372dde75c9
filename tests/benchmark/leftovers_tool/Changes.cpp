#include "tests/benchmark/leftovers_tool/Changes.hpp"

#include "tests/benchmark/leftovers_tool/Labels.hpp"
#include "tests/benchmark/leftovers_tool/Shape.hpp"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

namespace leftovers {
namespace {

/// Passes put poison in the place of what they are about to delete, which replaces nothing.
llvm::Value *ReplacementOf(const Node &node) {
  return llvm::isa_and_present<llvm::PoisonValue>(node.replacement) ? nullptr : node.replacement;
}

/// Whether a block went with all that was in it, rather than being merged into another.
bool WasDropped(const Node &block) {
  return !block.Now() && !block.replacement &&
         llvm::none_of(block.operands, [](const Node *node) { return node->Now() != nullptr; });
}

bool HasOtherOperands(const Node &from, const Node &to) {
  // A phi or a switch that loses an edge only follows a change elsewhere.
  if (from.operands.size() != to.operands.size())
    return false;
  return llvm::any_of(llvm::zip(from.operands, to.operands), [](const auto &pair) {
    const auto [old, now] = pair;
    return old->kind != Node::Kind::Block && old->Now() != now->Now() &&
           old->replacement != now->Now();
  });
}

class Finder {
public:
  Finder(const Snapshot &before, const Snapshot &after) : before_(before), after_(after) {}

  void ExplainOld(const Snapshot::Function &function) {
    // Causes come first, so that they get what died with them.
    for (const Node *node : function.instructions) {
      if (node->Now())
        ExplainSurvivor(function, *node);
      else if (IsCause(*node))
        Add(function, *node, SuccessorOf(*node));
    }
    // The rest was dead already. Going backwards meets users before their operands.
    for (const Node *node : llvm::reverse(function.instructions)) {
      if (node->Now() || counted_.contains(node))
        continue;
      Add(function, *node, nullptr);
      changes.back().shape =
          node->label + (WasDropped(*node->block) ? " went with its block" : " was unused");
    }
  }

  void ExplainNew(const Snapshot::Function &function, bool is_clone) {
    for (const Node *node : llvm::reverse(function.instructions)) {
      if (const int made = CountNew(*node)) {
        const std::string shape = is_clone ? "in a new function" : "new " + node->label;
        changes.push_back({function.name, shape, -made, "nothing", ExampleOf(*node)});
      }
    }
  }

  std::vector<Change> changes;

private:
  static bool IsCause(const Node &deleted) {
    return ReplacementOf(deleted) || (deleted.has_effects && !WasDropped(*deleted.block));
  }

  const Node *SuccessorOf(const Node &deleted) const {
    if (const llvm::Value *value = ReplacementOf(deleted))
      return after_.Find(value);
    // Passes replace a branch, a store or an unused call without a word, but in the same place.
    const auto &old = deleted.block->operands;
    const Node *block = after_.Find(deleted.block->Now());
    if (!block)
      return nullptr;
    if (&deleted == old.back())
      return IsUnclaimed(*block->operands.back()) ? block->operands.back() : nullptr;

    const auto next =
        std::find_if(llvm::find(old, &deleted), old.end(), [](auto *node) { return node->Now(); });
    const auto place =
        llvm::find(block->operands, next == old.end() ? nullptr : after_.Find((*next)->Now()));
    const Node *first = nullptr;
    for (const Node *node : llvm::reverse(llvm::make_range(block->operands.begin(), place))) {
      if (before_.Find(node->Now()))
        break;
      if (node->opcode == deleted.opcode && IsUnclaimed(*node))
        first = node;
    }
    return first;
  }

  /// Whether an instruction is new, and no change has counted it yet.
  bool IsUnclaimed(const Node &node) const {
    return !before_.Find(node.Now()) && !counted_.contains(&node);
  }

  void ExplainSurvivor(const Snapshot::Function &function, const Node &from) {
    const Node *to = after_.Find(from.Now());
    if (const Node *replacement = after_.Find(ReplacementOf(from)))
      Add(function, from, replacement);
    else if (to && (from.label != to->label || HasOtherOperands(from, *to)))
      Add(function, from, to);
    else if (to && from.flags != to->flags)
      changes.push_back(
          {function.name, from.label + " => other flags", 0, ExampleOf(from), ExampleOf(*to)});
  }

  void Add(const Snapshot::Function &function, const Node &from, const Node *to) {
    int saved = CountDead(from);
    if (to) {
      saved -= CountNew(*to);
      if (to->Now() == from.Now()) {
        for (const Node *operand : to->operands)
          saved -= CountNew(*operand);
      }
    }
    std::string example = from.replacement ? DetailOf(*from.replacement) : "nothing";
    changes.push_back({function.name, ShapeOf(before_, from, to), saved, ExampleOf(from),
                       to ? ExampleOf(*to) : std::move(example)});
  }

  /// The node, if it is gone, and the operands and blocks that died for want of it.
  int CountDead(const Node &cause) {
    int count = !cause.Now() && counted_.insert(&cause).second;
    for (std::vector<const Node *> work = cause.operands; !work.empty();) {
      const Node &node = *work.back();
      work.pop_back();
      const bool is_instruction = node.kind == Node::Kind::Instruction;
      const bool died = is_instruction ? !node.Now() && !IsCause(node)
                                       : node.kind == Node::Kind::Block && WasDropped(node);
      if (died && counted_.insert(&node).second) {
        count += is_instruction;
        llvm::append_range(work, node.operands);
      }
    }
    return count;
  }

  /// The new instructions in the node's operand tree.
  int CountNew(const Node &root) {
    int count = 0;
    for (llvm::SmallVector<const Node *> work = {&root}; !work.empty();) {
      const Node &node = *work.pop_back_val();
      if (node.kind == Node::Kind::Instruction && !before_.Find(node.Now()) &&
          counted_.insert(&node).second) {
        ++count;
        llvm::append_range(work, node.operands);
      }
    }
    return count;
  }

  const Snapshot &before_;
  const Snapshot &after_;
  llvm::DenseSet<const Node *> counted_;
};

} // namespace

std::vector<Change> FindChanges(const Snapshot &before, const Snapshot &after) {
  Finder finder(before, after);
  llvm::StringSet<> names;
  for (const Snapshot::Function &function : before.functions) {
    finder.ExplainOld(function);
    names.insert(function.name);
  }
  for (const Snapshot::Function &function : after.functions)
    finder.ExplainNew(function, /*is_clone=*/!names.contains(function.name));
  return std::move(finder.changes);
}

} // namespace leftovers
