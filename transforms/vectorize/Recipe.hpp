#pragma once

#include "transforms/vectorize/Vectors.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::transforms::vectors {

class Execution;
class Recipe;

/// A vector loop runs `lanes()` iterations at a time, in `interleave` vectors of `width` lanes.
struct Shape {
  uint32_t width = 1;
  uint32_t interleave = 1;
  /// Its last vector may have lanes beyond the count, which a mask turns off.
  bool isMasked = false;

  uint32_t lanes() const { return width * interleave; }
};

/// How a recipe holds its value.
enum class Form : uint8_t {
  /// One scalar, which is the same for all lanes, or belongs to none.
  Scalar,
  /// One vector for each interleaved part.
  Vector,
  /// One scalar for each lane.
  Lanes,
};

using Recipes = ::llvm::SmallVector<Recipe *, 3>;

/// Recipes in the order in which they run.
struct Block {
  /// The loop or branch that it is part of, if any.
  Recipe *owner = nullptr;
  std::vector<Recipe *> recipes = {};
};

/// One step of a plan, and the value that it gives. Making one changes nothing in the graph.
class Recipe {
public:
  /// `type` is that of one lane, or null if there is no value.
  Recipe(Form form, const Type *type, Recipes operands = {})
      : operands(std::move(operands)), form_(form), type_(type) {}
  Recipe(const Recipe &) = delete;
  Recipe &operator=(const Recipe &) = delete;
  virtual ~Recipe() = default;

  /// Of running it once, for all lanes.
  virtual Cost CostOn(const Target & /*target*/) const { return 0; }
  /// What it does, without its operands.
  virtual std::string Describe() const = 0;
  /// Makes its nodes, and gives the `NumValues()` values of its form.
  virtual Outputs Execute(Execution &execution) const = 0;

  /// It stays in the plan even if nothing uses its value.
  virtual bool HasEffect() const { return false; }
  /// It is printed where it is used, and has no line of its own.
  virtual bool IsLiteral() const { return false; }
  /// Where each operand comes from, if it takes one from each of several predecessors.
  virtual std::span<const std::string_view> predecessors() const { return {}; }
  virtual std::span<Block> blocks() { return {}; }
  virtual OperandKind kind() const {
    return form_ == Form::Scalar ? OperandKind::Uniform : OperandKind::Any;
  }

  Form form() const { return form_; }
  bool HasValue() const { return type_ != nullptr; }
  const Type &type() const { return *type_; }
  const VectorType &vector_type() const { return VectorOf(*type_, shape.width); }
  /// The type of each of its values.
  const Type &ValueType() const { return form_ == Form::Vector ? vector_type() : *type_; }
  size_t NumValues() const {
    if (form_ == Form::Scalar)
      return 1;
    return form_ == Form::Vector ? shape.interleave : shape.lanes();
  }

  Recipes operands;
  /// For its nodes.
  rvsdg::Annotations annotations;
  // The plan sets these.
  Shape shape;
  Block *block = nullptr;
  size_t id = 0;

private:
  Form form_;
  const Type *type_;
};

inline Cost CostOf(const Block &block, const Target &target) {
  Cost sum = 0;
  for (const Recipe *recipe : block.recipes)
    sum += recipe->CostOn(target);
  return sum;
}

} // namespace jlm::transforms::vectors
