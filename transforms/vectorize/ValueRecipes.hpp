#pragma once

// The recipes that compute values, and move them between lanes.

#include "transforms/vectorize/LaneOperation.hpp"
#include "transforms/vectorize/Recipe.hpp"

namespace jlm::transforms::vectors {

/// A scalar that is there before the loop, or can be computed there.
class LiveIn final : public Recipe {
public:
  struct Traits {
    OperandKind kind = OperandKind::Uniform;
    Cost cost = 0;
    bool isLiteral = true;
  };
  using Maker = std::function<Output &(Execution &)>;

  LiveIn(const Type &type, std::string name, Maker make, Traits traits)
      : Recipe(Form::Scalar, &type), name_(std::move(name)), make_(std::move(make)),
        traits_(traits) {}

  Cost CostOn(const Target & /*target*/) const override { return traits_.cost; }
  std::string Describe() const override { return name_; }
  Outputs Execute(Execution &execution) const override { return {&make_(execution)}; }
  bool IsLiteral() const override { return traits_.isLiteral; }
  OperandKind kind() const override { return traits_.kind; }

private:
  std::string name_;
  Maker make_;
  Traits traits_;
};

/// An operation: once, widened to vectors, or replicated for each lane.
class Apply final : public Recipe {
public:
  Apply(Form form, const Type &type, LaneOperation operation, Recipes operands)
      : Recipe(form, &type, std::move(operands)), operation_(operation) {}

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override;
  Outputs Execute(Execution &execution) const override;

  const LaneOperation &operation() const { return operation_; }

  /// It is a select that joins the arms of a gamma.
  bool isBlend = false;

private:
  LaneOperation operation_;
};

/// The same value in another form: a scalar or lanes become vectors, and vectors become lanes.
class Convert final : public Recipe {
public:
  explicit Convert(Recipe &value)
      : Recipe(value.form() == Form::Vector ? Form::Lanes : Form::Vector, &value.type(), {&value}) {
  }

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override;
  Outputs Execute(Execution &execution) const override;
  OperandKind kind() const override { return operands[0]->kind(); }
};

/// `start + count * step`, for a scalar integer or pointer. In a loop, the code generator makes a
/// sum of it.
class Advance final : public Recipe {
public:
  Advance(Recipe &start, Recipe &count, Recipe &step)
      : Recipe(Form::Scalar, &start.type(), {&start, &count, &step}) {}

  std::string Describe() const override { return "advance"; }
  Outputs Execute(Execution &execution) const override;
};

/// `first + lane * step`, for an integer or a pointer.
class Steps final : public Recipe {
public:
  Steps(Form form, Recipe &first, Recipe &step) : Recipe(form, &first.type(), {&first, &step}) {}

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override { return "steps"; }
  Outputs Execute(Execution &execution) const override;
};

/// Its operands, which are scalars, over and over again.
class Cycle final : public Recipe {
public:
  explicit Cycle(const Recipes &operands) : Recipe(Form::Vector, &operands[0]->type(), operands) {}

  Cost CostOn(const Target &target) const override {
    return shape.lanes() * InsertCost(target, vector_type());
  }
  std::string Describe() const override { return "cycle"; }
  Outputs Execute(Execution &execution) const override;
};

/// Each lane gets the value of the one before it, and the first that of the last of `previous`.
class Splice final : public Recipe {
public:
  Splice(Recipe &previous, Recipe &current)
      : Recipe(Form::Vector, &current.type(), {&previous, &current}) {}

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override { return "splice"; }
  Outputs Execute(Execution &execution) const override;

private:
  LaneMap Lanes() const { return Progression(static_cast<int>(shape.width) - 1, 1, shape.width); }
};

/// The value of the last lane, or of the lane with the given number.
class PickLane final : public Recipe {
public:
  explicit PickLane(Recipe &value) : Recipe(Form::Scalar, &value.type(), {&value}) {}
  PickLane(Recipe &value, Recipe &lane) : Recipe(Form::Scalar, &value.type(), {&value, &lane}) {}

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override { return operands.size() > 1 ? "lane" : "last-lane"; }
  Outputs Execute(Execution &execution) const override;
};

/// Combines all lanes, in any order.
class Reduce final : public Recipe {
public:
  Reduce(LaneOperation operation, Recipe &value)
      : Recipe(Form::Scalar, &value.type(), {&value}), operation_(operation) {}

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override { return "reduce " + operation_.name(); }
  Outputs Execute(Execution &execution) const override;

private:
  LaneOperation operation_;
};

/// Applies an operation lane after lane. Operand `carried` is a scalar for the first lane, and the
/// result of the lane before for each other one.
class InOrder final : public Recipe {
public:
  struct Step {
    LaneOperation operation;
    rvsdg::Annotations annotations;
    /// How many of the recipe's operands it takes, and where the result of the step before stands
    /// among them.
    size_t numTerms;
    size_t carried;
  };

  /// The operands are the start, and then the terms of each step.
  InOrder(std::vector<Step> steps, const Recipes &operands)
      : Recipe(Form::Lanes, &operands[0]->type(), operands), steps_(std::move(steps)) {}

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override;
  Outputs Execute(Execution &execution) const override;

private:
  std::vector<Step> steps_;
};

} // namespace jlm::transforms::vectors
