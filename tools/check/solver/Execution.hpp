#pragma once

#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "tools/check/solver/Memory.hpp"

#include "rvsdg/Gamma.hpp"
#include <unordered_map>

namespace jlm::solver {

/// Runs one side of a proof symbolically. A node runs when one of its results is asked for. Throws
/// `Unsupported` for what it has no model of.
class Execution {
public:
  /// Gives the value of an output that is not to be looked into, or else null. If `isForced`, the
  /// output cannot be, and there must be a value.
  using Border = std::function<const Scalars *(Output &value, bool isForced)>;

  Execution(World &world, std::string side) : behaviour_(world, std::move(side)) {}

  /// For a part of a function. States then order nothing.
  void StopAt(Border border) { border_ = std::move(border); }
  /// Allows calls to a function without a result that touches no memory, but may not return.
  void AllowCallsTo(const Symbol &function) { observer_ = &function; }
  /// Gives the allocas names that the other side does not have, since it is another function.
  void KeepAllocasApart() { prefixOfAllocas_ = behaviour_.side; }
  void Bind(const Output &output, const Scalars &value) { values_[&output] = {value, {}}; }

  const Scalars &ValueOf(Output &output) { return Evaluate(output).scalars; }
  /// The result of a node that needs no state, and may be gone from the graph.
  Scalars Apply(const rvsdg::SimpleOperation &operation, const rvsdg::Annotations &annotations,
                const Outputs &operands);
  /// Whether a gamma on the predicate takes the arm.
  Truth Takes(const Region &arm);
  /// Runs a whole function, with its attributes. With `runsDeadNodes`, their undefined behaviour
  /// counts too, as it does in LLVM.
  void Call(const Symbol &function, std::span<const Scalars> arguments, bool runsDeadNodes);

  Behaviour &behaviour() { return behaviour_; }
  /// Those of the call, if the function has returned.
  const Scalars &result() const { return result_; }
  /// Each use of an undef may see another value, but here all see one choice. This says whether
  /// that may matter.
  bool RepeatsUndef() const { return repeatsUndef_; }
  /// After both have had their call.
  Truth IsRefinedBy(const Execution &target) const;

private:
  struct Value {
    Scalars scalars;
    Ancestors ancestors;
    bool mayBeUndef = false;
  };
  /// When the nodes of a region run.
  struct Entrance {
    Truth isEntered;
    Ancestors ancestors;
  };

  const Value &Evaluate(Output &output);
  void Run(Output &output);
  void RunGamma(const rvsdg::GammaNode &gamma, Output &wanted);
  void RunSimple(const SimpleNode &node);
  Scalars RunEffect(const SimpleNode &node, std::span<const Scalars> operands,
                    Ancestors &ancestors);
  void RunBlockWrite(const BlockWrite &write, std::span<const Scalars> operands,
                     Ancestors &ancestors);
  Scalars RunIntrinsic(const CallOperation &call, Flags flags, const Outputs &operands,
                       std::span<const Scalars> values);
  Scalars WithMetadata(Scalars value, const rvsdg::Annotations &annotations);
  const Entrance &EntranceOf(const Region &region);
  void Reach(const Region &region, const Ancestors &ancestors);

  Behaviour behaviour_;
  Memory memory_{behaviour_};
  Border border_;
  const Symbol *observer_ = nullptr;
  std::string prefixOfAllocas_;
  std::unordered_map<const Output *, Value> values_;
  std::unordered_map<const Region *, Entrance> entrances_;
  Scalars result_;
  bool repeatsUndef_ = false;
  Truth returns_{behaviour_.world.context(), true};
};

} // namespace jlm::solver
