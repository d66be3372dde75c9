#pragma once

/// \file
/// Builds gammas, thetas and lambdas in any dialect, and does the routing.

#include "rvsdg/Definitions.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::rvsdg {

class Builder;
class StructuredBuilder;

/// An output, in a form that can be copied. A builder routes it to wherever it is used.
class Wire {
public:
  // NOLINTBEGIN(google-explicit-constructor): a wire stands for its output.
  Wire(Output &output) : output_(&output) {}
  operator Output &() const { return *output_; }
  // NOLINTEND(google-explicit-constructor)

  Output &output() const { return *output_; }
  const Type &type() const { return output_->type(); }

private:
  Output *output_;
};
/// The operands or results of something.
using Wires = std::vector<Wire>;

/// A builder's variable, which may be assigned in any arm or loop. Using it as a `Wire` reads it.
class Local {
public:
  operator Wire() const; // NOLINT(google-explicit-constructor)

private:
  friend class Builder;
  Local(Builder &builder, uint32_t index) : builder_(&builder), index_(index) {}

  Builder *builder_;
  uint32_t index_;
};

/// Fills a region with straight-line code, branches and loops, in the order of a program's text.
///
/// A value can be used anywhere inside the arm or loop body that made it, and a `Local` carries one
/// out of it. The builder makes the ports for both. It also keeps one current state of each state
/// type. Misuse throws an `Error`; if that leaves a callback, the region cannot be finished.
class Builder {
public:
  /// Adds code to the current region.
  using Fill = std::function<void()>;
  /// The same, and gives a condition.
  using Test = std::function<Wire()>;

  /// Fills a new lambda, up to `Return`. Its parameters that are states become the current states.
  explicit Builder(LambdaNode &lambda);
  /// Adds to any region, up to `Finish`. `states` are the current states, one of each type.
  explicit Builder(Region &region, const Wires &states = {});
  Builder(const Builder &) = delete;
  Builder &operator=(const Builder &) = delete;
  virtual ~Builder();

  /// The region that is being filled: inside a callback, the arm or the loop's body.
  Region &region() const;
  /// The value in the current region, for a factory that takes outputs.
  Output &Use(Wire value);

  /// A variable that starts out as poison.
  Local Declare(const TypePtr &type, std::string_view name = {});
  /// A variable that starts out with a value.
  Local Declare(Wire initial, std::string_view name = {});
  void Assign(Local variable, Wire value);
  /// The variable that holds the current state of that type, if there is one.
  std::optional<Local> State(const Type &type);

  /// Adds a node. States that are left out of the operands are the current ones, and the node's
  /// state results then take their place.
  SimpleNode &Add(const SimpleOperation &operation, const Wires &operands = {});
  /// The same, and gives the node's first result.
  Wire Compute(const SimpleOperation &operation, const Wires &operands = {});

  /// A gamma that takes `ifTrue` for 1 and `ifFalse` for 0.
  GammaNode &If(Wire condition, const Fill &ifTrue, const Fill &ifFalse = nullptr);
  /// A gamma with the arms of the selector. On an integer, a case may be negative.
  GammaNode &Switch(Wire predicate, const Selector &selector,
                    const std::function<void(size_t arm)> &fillArm);
  /// A theta that runs its body again while the body gives 1.
  ThetaNode &DoWhile(const Test &body);
  /// A theta that tests before each run of its body.
  ThetaNode &While(const Test &condition, const Fill &body);

  /// Connects all ports. Gives the results in the outermost region, and then the current states.
  Outputs Finish(const Wires &results = {});
  /// Finishes a lambda, which gives these results and then the current states.
  virtual LambdaNode &Return(const Wires &results = {});

protected:
  /// Lets a dialect check a new node, and adjust its operands. They lack the current states.
  virtual void Prepare(const SimpleOperation & /*operation*/, Outputs & /*operands*/) {}
  /// Throws unless values of the type can only be 0 and 1.
  virtual void CheckCondition(const Type & /*type*/) const {}
  /// Lets a dialect check a selector's cases against the predicate's type, and cut them to it.
  virtual Selector FittedTo(const Type & /*predicate*/, const Selector &selector) const {
    return selector;
  }
  /// Comes at the end of a loop's body.
  virtual void EndIteration() {}

  /// Routes the states that a gamma or theta waits for; see `Type::HoldsBackBranches`.
  void HoldBack();
  /// \cond internal
  /// What does the work, for a converter of control flow.
  StructuredBuilder &structure() const { return *structure_; }
  /// \endcond

private:
  friend class Local;

  struct Declaration {
    const Type *type;
    std::string name;
  };

  Wire Read(Local variable);
  void CheckOpen() const;

  Region &top_;
  std::unique_ptr<StructuredBuilder> structure_;
  /// By the index of the variable; a converter's own variables have none.
  std::unordered_map<uint32_t, Declaration> declarations_;
  std::vector<Local> states_;
  bool isFinished_ = false;
};

} // namespace jlm::rvsdg
