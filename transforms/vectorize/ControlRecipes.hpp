#pragma once

// The recipes that make loops and branches, and those for the values that cross their edges.

#include "transforms/vectorize/Recipe.hpp"

namespace jlm::transforms::vectors {

/// What it costs to take a branch that goes the same way each time.
constexpr Cost BranchCost = 1;

/// A value that its owner, a loop or a branch, takes from one of two predecessors.
class Join final : public Recipe {
public:
  using Predecessors = std::array<std::string_view, 2>;
  static constexpr Predecessors OfLoop{"entry", "repeat"};

  /// The second operand may follow later.
  Join(std::string_view role, Predecessors predecessors, Recipes operands)
      : Recipe(operands[0]->form(), &operands[0]->type(), operands), role_(role),
        predecessors_(predecessors) {}

  std::string Describe() const override { return std::string(role_); }
  Outputs Execute(Execution &execution) const override;
  std::span<const std::string_view> predecessors() const override { return predecessors_; }

private:
  std::string_view role_;
  Predecessors predecessors_;
};

/// What a loop's join would have been in the iteration after the last.
class AfterLoop final : public Recipe {
public:
  explicit AfterLoop(Recipe &join) : Recipe(join.form(), &join.type(), {&join}) {}

  std::string Describe() const override { return "after-loop"; }
  Outputs Execute(Execution &execution) const override;
};

/// Runs its body at least once. Its operand says whether to repeat.
class Loop final : public Recipe {
public:
  struct Estimate {
    double iterations;
    /// No iteration takes less than this, since it waits for the one before.
    Cost latency;
  };

  explicit Loop(Estimate estimate) : Recipe(Form::Scalar, nullptr), estimate_(estimate) {}

  Block &before() { return blocks_[0]; }
  Block &joins() { return blocks_[1]; }
  Block &body() { return blocks_[2]; }
  const Estimate &estimate() const { return estimate_; }
  /// For one iteration, if it need not wait.
  Cost WorkOn(const Target &target) const { return CostOf(blocks_[2], target) + BranchCost; }

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override { return "loop while"; }
  Outputs Execute(Execution &execution) const override;
  std::span<Block> blocks() override { return blocks_; }

private:
  Estimate estimate_;
  std::array<Block, 3> blocks_{{{this}, {this}, {this}}};
};

/// In a loop's body: ends the loop if its operand is 1. The joins then keep their values.
class Break final : public Recipe {
public:
  explicit Break(Recipe &condition) : Recipe(Form::Scalar, nullptr, {&condition}) {}

  Cost CostOn(const Target & /*target*/) const override { return BranchCost; }
  std::string Describe() const override { return "break if"; }
  Outputs Execute(Execution & /*execution*/) const override { return {}; }
  bool HasEffect() const override { return true; }
};

/// Runs its body if its operand is 1. Each join's first operand is from the body.
class Branch final : public Recipe {
public:
  /// `share` is how likely that is. The costs in the body allow for it already.
  Branch(Recipe &condition, double share)
      : Recipe(Form::Scalar, nullptr, {&condition}), share_(std::clamp(share, 0.0, MaxShare)) {}

  Block &body() { return blocks_[0]; }
  Block &joins() { return blocks_[1]; }

  Cost CostOn(const Target &target) const override {
    return BranchCost + (share_ > 0 ? CostOf(blocks_[0], target) : 0);
  }
  std::string Describe() const override { return "if"; }
  Outputs Execute(Execution &execution) const override;
  std::span<Block> blocks() override { return blocks_; }

private:
  static constexpr double MaxShare = 0.99;

  double share_;
  std::array<Block, 2> blocks_{{{this}, {this}}};
};

/// A copy of the original theta, which goes on from its operands, the resume values.
class ScalarLoop final : public Recipe {
public:
  struct Traits {
    double iterations;
    /// It also runs if pointers overlap.
    bool isFallback = false;
  };

  /// `resumed` is null for the loop values that start as in the original. `stretch` is
  /// empty, or has the two numbers for `PauseAt`.
  ScalarLoop(std::span<Recipe *const> resumed, const Recipes &stretch, Traits traits,
             Cost costOfOne);

  Cost CostOn(const Target & /*target*/) const override { return traits_.iterations * costOfOne_; }
  std::string Describe() const override {
    return IsStretch() ? "scalar stretch from" : "scalar loop from";
  }
  Outputs Execute(Execution &execution) const override;
  bool HasEffect() const override { return true; }

private:
  bool IsStretch() const { return operands.size() > indices_.size(); }

  /// Operand `i` is for loop value `indices_[i]`.
  std::vector<size_t> indices_;
  Traits traits_;
  Cost costOfOne_;
};

/// An output of the scalar loop before it.
class ScalarResult final : public Recipe {
public:
  ScalarResult(const Type &type, size_t index) : Recipe(Form::Scalar, &type), index_(index) {}

  std::string Describe() const override { return "output " + std::to_string(index_); }
  bool IsLiteral() const override { return true; }
  Outputs Execute(Execution &execution) const override;

private:
  size_t index_;
};

} // namespace jlm::transforms::vectors
