#pragma once

#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"

#include <deque>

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
  /// The constant's node in the current region.
  Output &Constant(const SimpleOperation &constant);

  /// Says that control does not reach the end of the current arm.
  void MarkUnreachable() { current_->isUnreachable = true; }

  GammaNode &Branch(Output &predicate, const Selector &selector,
                    const std::function<void(size_t arm)> &fillArm);
  /// `fillBody` must set the theta's predicate. `carriesAll` overrides `WithinIteration`.
  ThetaNode &Loop(const std::function<void(ThetaNode &)> &fillBody, bool carriesAll = false);

  /// Connects all ports. Call it after the last read.
  void Finish();

  /// Is told of each gamma output and loop argument that joins different values of a variable.
  std::function<void(Variable, Output &)> onJoin;

private:
  struct Construct;

  /// Where a variable's value comes from. At most one member is set; with none, it is poison.
  struct Definition {
    Output *value = nullptr;
    const SimpleOperation *constant = nullptr;
    /// An output of this gamma or theta, which is made when first needed.
    Construct *exitOf = nullptr;
  };

  struct Scope {
    Region &region;
    Construct *construct;
    std::vector<Variable> written = {};
    bool isUnreachable = false;
  };

  struct Construct {
    StructuralNode &node;
    Scope &outer;
    bool carriesAll = false;
    std::vector<Scope *> scopes = {};
  };

  /// A variable in a scope.
  struct Binding {
    std::optional<Definition> atStart;
    std::optional<Definition> latest;
  };

  /// A variable that is written inside a construct, or is a loop value of it.
  struct Crossing {
    bool isWritten = false;
    /// What the outer scope had written before the construct, if anything.
    std::optional<Definition> before;
    Output *exit = nullptr;
  };

  struct Declaration {
    const Type *type;
    Lifetime lifetime;
  };

  struct PairHash {
    size_t operator()(const auto &pair) const { return HashOf(pair); }
  };
  template <class First, class Second, class Value>
  using PairMap = std::pmr::unordered_map<std::pair<First, Second>, Value, PairHash>;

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
  PairMap<Scope *, Variable, Binding> bindings_{&memory_};
  PairMap<Construct *, Variable, Crossing> crossings_{&memory_};
  PairMap<Scope *, const SimpleOperation *, Output *> constants_{&memory_};
  std::vector<std::pair<Construct *, Variable>> unconnected_;
};

} // namespace jlm::rvsdg
