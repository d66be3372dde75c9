#include "transforms/vectorize/Plan.hpp"

#include "rvsdg/Control.hpp"
#include "transforms/vectorize/Execution.hpp"

#include <fmt/core.h>
#include <llvm/ADT/DenseSet.h>

namespace jlm::transforms::vectors {
namespace {

class Printer {
public:
  explicit Printer(const Target &target) : target_(target) {}

  void Print(const Block &block, size_t depth) {
    for (Recipe *recipe : block.recipes) {
      if (recipe->IsLiteral())
        continue;
      text += std::string(2 * depth, ' ') + Line(*recipe) + "\n";
      for (const Block &inner : recipe->blocks())
        Print(inner, depth + 1);
    }
  }

  std::string text;

private:
  std::string NameOf(const Recipe &recipe) {
    if (recipe.IsLiteral())
      return recipe.Describe();
    return fmt::format("${}", numbers_.try_emplace(&recipe, numbers_.size()).first->second);
  }

  std::string Line(const Recipe &recipe) {
    std::string line;
    if (recipe.HasValue())
      line = fmt::format("{}: {}{} = ", NameOf(recipe), recipe.ValueType().debug_string(),
                         recipe.NumValues() > 1 ? fmt::format(" x {}", recipe.NumValues()) : "");
    line += recipe.Describe();
    for (size_t i = 0; i < recipe.operands.size(); ++i) {
      const std::string name = NameOf(*recipe.operands[i]);
      line += i == 0 ? " " : ", ";
      line += recipe.predecessors().empty()
                  ? name
                  : fmt::format("[{}, {}]", name, recipe.predecessors()[i]);
    }
    const Cost cost = recipe.CostOn(target_);
    return cost > 0 ? fmt::format("{}  ; cost {:.5g}", line, cost) : line;
  }

  const Target &target_;
  ::llvm::DenseMap<const Recipe *, size_t> numbers_;
};

void Flatten(Recipe &recipe, std::vector<Recipe *> &order) {
  for (const Block &block : recipe.blocks()) {
    for (Recipe *inner : block.recipes)
      Flatten(*inner, order);
  }
  order.push_back(&recipe);
}

} // namespace

void Plan::Append(Block &block, Shape shape, std::unique_ptr<Recipe> recipe) {
  recipe->shape = shape;
  recipe->block = &block;
  recipe->id = recipes_.size();
  block.recipes.push_back(recipe.get());
  recipes_.push_back(std::move(recipe));
}

void Plan::RemoveUnused() {
  std::vector<Recipe *> pending = exits;
  for (const auto &recipe : recipes_) {
    if (recipe->HasEffect())
      pending.push_back(recipe.get());
  }
  std::vector<bool> isUsed(recipes_.size());
  while (!pending.empty()) {
    Recipe *recipe = pending.back();
    pending.pop_back();
    if (!recipe || isUsed[recipe->id])
      continue;
    isUsed[recipe->id] = true;
    pending.insert(pending.end(), recipe->operands.begin(), recipe->operands.end());
    pending.push_back(recipe->block->owner);
  }
  const auto sweep = [&](Block &block) {
    std::erase_if(block.recipes, [&](const Recipe *recipe) { return !isUsed[recipe->id]; });
  };
  sweep(prologue);
  sweep(main);
  for (const auto &recipe : recipes_)
    std::ranges::for_each(recipe->blocks(), sweep);
}

Cost Plan::CostOn(const Target &target) const {
  return CostOf(prologue, target) + CostOf(main, target);
}

std::string Plan::Print(const Target &target) const {
  Printer printer(target);
  printer.Print(prologue, 1);
  printer.Print(main, 1);
  return printer.text;
}

Plan::Loops Plan::Execute(const Nest &nest, const Recipe &mainLoop) const {
  rvsdg::ThetaNode &theta = *nest.roots()[0];
  Execution execution(nest);
  execution.Run(prologue.recipes);
  execution.TakeStates();

  execution.Run(main.recipes);
  Outputs results = execution.SplitStates();
  for (size_t i = 0; i < results.size(); ++i) {
    if (exits[i])
      results[i] = &execution.ValueOf(*exits[i]);
    else if (!results[i])
      results[i] = theta.loop_value(i).IsInvariant()
                       ? &theta.operand(i)
                       : &rvsdg::PoisonOperation::Create(theta.region(), theta.output(i).type());
  }
  ReplaceNode(theta, results);
  rvsdg::ThetaNode *made = execution.loops.lookup(&mainLoop);
  return {made && !made->IsRemoved() ? made : nullptr, execution.scalarLoop};
}

Pressure Pressure::Of(Recipe &loop, const Target &target, const DataLayout &layout) {
  const auto registersOf = [&](const Recipe &recipe) -> size_t {
    if (recipe.form() != Form::Vector || !recipe.HasValue())
      return 0;
    return recipe.shape.interleave *
           ::llvm::divideCeil(layout.BitSize(recipe.vector_type()).value(),
                              std::max(target.VectorBits(), 1U));
  };
  // The first block comes before the loop.
  std::vector<Recipe *> order;
  Flatten(loop, order);
  std::erase_if(order, [&](const Recipe *r) { return r->block == loop.blocks().data(); });
  const ::llvm::DenseSet<const Recipe *> inside(order.begin(), order.end());

  Pressure pressure;
  ::llvm::DenseSet<const Recipe *> live;
  size_t taken = 0;
  const auto use = [&](const Recipe *operand) {
    if (live.insert(operand).second)
      (inside.contains(operand) ? taken : pressure.invariant) += registersOf(*operand);
  };
  // What goes round a loop is live at its end, and not at its start.
  for (const Recipe *recipe : order) {
    if (!recipe->predecessors().empty())
      use(recipe->operands.back());
  }
  for (const Recipe *recipe : ::llvm::reverse(order)) {
    pressure.varying = std::max(pressure.varying, taken);
    if (live.erase(recipe))
      taken -= registersOf(*recipe);
    if (recipe->predecessors().empty())
      std::ranges::for_each(recipe->operands, use);
  }
  return pressure;
}

} // namespace jlm::transforms::vectors
