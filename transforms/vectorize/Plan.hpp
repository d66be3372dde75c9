#pragma once

#include "rvsdg/Theta.hpp"
#include "transforms/vectorize/Recipe.hpp"

namespace jlm::transforms {
class Nest;
}

namespace jlm::transforms::vectors {

/// One way to replace a theta: the tests before it, the vector loops, the scalar remainder, and the
/// values between them. Until it is executed, it has changed nothing.
class Plan {
public:
  /// What is computed from the nest's invariants, before all else.
  Block prologue;
  Block main;
  /// For each loop value of the theta, what replaces its output. Null for memory, and for a value
  /// that is invariant or unused.
  std::vector<Recipe *> exits;

  /// Makes a recipe at the end of a block.
  template <class T, class... Arguments>
  T &Add(Block &block, Shape shape, Arguments &&...arguments) {
    auto recipe = std::make_unique<T>(std::forward<Arguments>(arguments)...);
    T &added = *recipe;
    Append(block, shape, std::move(recipe));
    return added;
  }
  void Append(Block &block, Shape shape, std::unique_ptr<Recipe> recipe);

  /// Drops the recipes on which no effect and no exit value depends.
  void RemoveUnused();

  /// For as many iterations as its loops expect.
  Cost CostOn(const Target &target) const;
  /// A line for each recipe, with its cost.
  std::string Print(const Target &target) const;

  struct Loops {
    /// Null if nothing is left of it.
    rvsdg::ThetaNode *main;
    /// It does what the vectors leave.
    rvsdg::ThetaNode *scalar;
  };
  /// Replaces the nest's root. `mainLoop` is the recipe whose theta the caller wants to know.
  Loops Execute(const Nest &nest, const Recipe &mainLoop) const;

private:
  std::vector<std::unique_ptr<Recipe>> recipes_;
};

/// The most vector registers that a loop's values take at one time, and those that its invariants
/// take all the time.
struct Pressure {
  static Pressure Of(Recipe &loop, const Target &target, const DataLayout &layout);

  size_t varying = 0;
  size_t invariant = 0;
};

} // namespace jlm::transforms::vectors
