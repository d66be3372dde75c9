#pragma once

#include "rvsdg/FlatMap.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"

#include <deque>
#include <variant>

namespace jlm::rvsdg {

/// Builds nested gammas and thetas from code that assigns variables freely, and does the routing.
///
/// A port is made only when a read needs it, so variables that are dead cost nothing, and this is
/// also how locals get into SSA form. Ports stay unconnected until `Finish`.
class StructuredBuilder {
public:
  using Variable = uint32_t;

  enum class Lifetime : uint8_t {
    /// A read may see the write of an earlier iteration.
    Carried,
    /// A read sees a write of its own iteration, or one before the loop, as with an SSA value.
    WithinIteration,
  };

  explicit StructuredBuilder(Region &region);

  /// The region that is being filled.
  Region &region() const { return current_->region; }

  /// A variable starts out as poison.
  Variable Declare(const Type &type, Lifetime lifetime = Lifetime::Carried);
  Output &Read(Variable variable);
  /// `value` is from the current region.
  void Write(Variable variable, Output &value);
  /// The constant gets a node only where it is read.
  void Write(Variable variable, const SimpleOperation &constant);
  /// Makes the variable poison again, so that its value is not routed any further.
  void Forget(Variable variable);
  /// Promises that the variable is not read again, which saves tracking it out of each region.
  void Retire(Variable variable) { variables_[variable].isRetired = true; }
  /// The constant's node in the current region.
  Output &Constant(const SimpleOperation &constant);

  /// Says that control does not reach the end of the current arm.
  void MarkUnreachable() { current_->isUnreachable = true; }

  GammaNode &Branch(Output &predicate, const Selector &selector,
                    const std::function<void(size_t arm)> &fillArm);
  /// `fillBody` must set the theta's predicate. `carriesAll` overrides `WithinIteration`.
  ThetaNode &Loop(const std::function<void(ThetaNode &)> &fillBody, bool carriesAll = false);

  /// Goes through the regions of a gamma or theta that is already in the current region, so that a
  /// pass can add variables to a finished graph.
  void Enter(StructuralNode &node, const std::function<void(Region &)> &visit);

  /// Connects all ports. Call it after the last read.
  void Finish();

  /// Is told of each gamma output and loop argument that joins different values of a variable.
  std::function<void(Variable, Output &)> onJoin;

private:
  struct Construct;

  /// Where a variable's value comes from: nothing yet, poison, a constant, an output, or a gamma or
  /// theta whose output is made when first needed.
  struct Poison {};
  using Definition =
      std::variant<std::monostate, Poison, const SimpleOperation *, Output *, Construct *>;

  /// A variable in a scope.
  struct Binding {
    Output *atStart = nullptr;
    Definition latest;
  };

  /// A variable that is written inside a construct, or is a loop value of it.
  struct Crossing {
    /// What the outer scope had written before the construct, if anything.
    Definition before;
    Output *exit = nullptr;
    bool isWritten = false;
  };

  struct Scope {
    Scope(Region &region, Construct *construct, std::pmr::memory_resource *memory)
        : region(region), construct(construct), bindings(memory), constants(memory),
          written(memory) {}

    Region &region;
    Construct *construct;
    FlatMap<Variable, Binding> bindings;
    FlatMap<const SimpleOperation *, Output *> constants;
    std::pmr::vector<Variable> written;
    bool isUnreachable = false;
  };

  struct Construct {
    Construct(StructuralNode &node, Scope &outer, std::pmr::memory_resource *memory)
        : node(node), outer(outer), scopes(memory), crossings(memory) {}

    StructuralNode &node;
    Scope &outer;
    std::pmr::vector<Scope *> scopes;
    FlatMap<Variable, Crossing> crossings;
    bool carriesAll = false;
  };

  struct Declaration {
    const Type *type;
    Lifetime lifetime;
    bool isRetired = false;
  };

  Definition Latest(Scope &scope, Variable variable);
  Definition AtStart(Scope &scope, Variable variable);
  Definition Before(Construct &construct, Variable variable);
  Output &Materialize(Scope &scope, Variable variable, const Definition &definition);
  Output &ConstantIn(Scope &scope, const SimpleOperation &constant);
  Output &ExitOf(Construct &construct, Variable variable);
  void Define(Scope &scope, Variable variable, const Definition &definition);
  void Fill(Construct &construct, Region &region, const std::function<void()> &fill);
  void Close(Construct &construct);
  void Connect(Construct &construct, Variable variable);

  std::pmr::monotonic_buffer_resource memory_;
  std::vector<Declaration> variables_;
  std::deque<Scope> scopes_;
  std::deque<Construct> constructs_;
  Scope *current_;
  size_t numOpenLoopsCarryingAll_ = 0;
  std::vector<std::pair<Construct *, Variable>> unconnected_;
};

} // namespace jlm::rvsdg
