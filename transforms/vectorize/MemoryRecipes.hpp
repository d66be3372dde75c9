#pragma once

// The recipes that load and store. A lane whose mask is 0 touches nothing, and loads poison.

#include "transforms/vectorize/Recipe.hpp"

namespace jlm::transforms::vectors {

/// What a branch costs that depends on the data, with its share of mispredictions.
constexpr Cost DataBranchCost = 3;

/// What all accesses have. Operands: the address, the values if it stores, and perhaps a mask.
class Access : public Recipe {
public:
  struct Parts {
    const Type &element;
    size_t alignment;
    Recipe &address;
    /// Empty for a load.
    Recipes stored = {};
    Recipe *mask = nullptr;
    /// It is a load that may run past the end of its object, though not into another page.
    bool overreads = false;
  };

  bool HasEffect() const override { return numStored_ > 0; }

protected:
  Access(Form form, const Parts &parts);

  bool IsStore() const { return numStored_ > 0; }
  const Recipe &address() const { return *operands[0]; }
  const Recipe &stored(size_t index = 0) const { return *operands[1 + index]; }
  size_t NumStored() const { return numStored_; }
  const Recipe *mask() const {
    return operands.size() > 1 + numStored_ ? operands.back() : nullptr;
  }
  const Type &element() const { return element_; }
  size_t alignment() const { return alignment_; }
  /// "load" or "store", with "masked" or "speculative" if it is.
  std::string Verb() const;

  /// Stores `value`, or if that is null, loads a `type` and gives it.
  Output *Plain(Execution &execution, Output &address, const Type &type, Output *value) const;
  /// The same through an intrinsic, on a vector.
  Output *Masked(Execution &execution, Builtin intrinsic, Output &address, Output &mask,
                 Output *value) const;
  Cost PlainCost(const Target &target, const Type &type) const;
  /// The address so many elements after that of the first lane.
  Output &AddressOfElement(Execution &execution, int64_t index) const;

private:
  const Type &element_;
  size_t alignment_;
  size_t numStored_;
  bool overreads_;
};

/// Lanes at consecutive addresses, rising or falling from that of the first.
class ConsecutiveAccess final : public Access {
public:
  ConsecutiveAccess(const Parts &parts, bool isReversed)
      : Access(Form::Vector, parts), isReversed_(isReversed) {}

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override { return Verb() + (isReversed_ ? " reversed" : ""); }
  Outputs Execute(Execution &execution) const override;

private:
  LaneMap Reversal() const {
    return Progression(static_cast<int>(shape.width) - 1, -1, shape.width);
  }

  bool isReversed_;
};

/// A masked store to rising addresses, for a target that has none. Conditions tend to stay the same
/// for long, so it first asks whether all lanes store, or none.
class BranchingStore final : public Access {
public:
  explicit BranchingStore(const Parts &parts) : Access(Form::Vector, parts) {}

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override { return "branching store"; }
  Outputs Execute(Execution &execution) const override;
};

/// A gather or a scatter, by a vector of addresses.
class ScatteredAccess final : public Access {
public:
  explicit ScatteredAccess(const Parts &parts) : Access(Form::Vector, parts) {}

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override { return IsStore() ? "scatter" : "gather"; }
  Outputs Execute(Execution &execution) const override;
};

/// A scalar access, once or for each lane in turn. With a mask, each has a branch of its own.
class ScalarAccess final : public Access {
public:
  ScalarAccess(const Parts &parts, Form form) : Access(form, parts) {}

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override {
    return (form() == Form::Lanes ? "replicate " : "scalar ") + Verb();
  }
  Outputs Execute(Execution &execution) const override;
};

/// One access to consecutive records of `factor` fields, a record for each lane. A store has a
/// value for each field. A load gives the records as they are, for `Field` to take apart.
class InterleavedAccess final : public Access {
public:
  /// `fields` are those that are used.
  InterleavedAccess(const Parts &parts, uint32_t factor, std::vector<uint32_t> fields)
      : Access(Form::Vector, parts), factor_(factor), fields_(std::move(fields)) {}

  uint32_t factor() const { return factor_; }

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override {
    return "interleaved " + Verb() + " of " + std::to_string(factor_) + " fields";
  }
  Outputs Execute(Execution &execution) const override;

private:
  const VectorType &Records() const { return VectorOf(element(), factor_ * shape.width); }

  uint32_t factor_;
  std::vector<uint32_t> fields_;
};

/// One field of the records that were loaded. Their cost includes this.
class Field final : public Recipe {
public:
  Field(InterleavedAccess &records, uint32_t index)
      : Recipe(Form::Vector, &records.type(), {&records}), index_(index),
        factor_(records.factor()) {}

  std::string Describe() const override { return "field " + std::to_string(index_) + " of"; }
  Outputs Execute(Execution &execution) const override;

private:
  uint32_t index_;
  uint32_t factor_;
};

} // namespace jlm::transforms::vectors
