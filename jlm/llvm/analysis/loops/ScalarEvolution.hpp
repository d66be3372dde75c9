#pragma once

// Scalar evolution: integers and addresses as polynomials of iteration numbers and invariants.

#include "jlm/llvm/analysis/loops/Polynomial.hpp"
#include "jlm/llvm/ir/Vocabulary.hpp"
#include "rvsdg/Theta.hpp"

#include <map>

namespace jlm::llvm {

/// A loop's number in its `LoopScope`.
using LoopId = size_t;
constexpr size_t MaxLoopsInScope = 16;

/// The number of a loop's current iteration, from 0.
constexpr Indeterminate IterationOf(LoopId loop) {
  return 1 + loop;
}

/// An invariant integer that polynomials treat as unknown.
struct InvariantSymbol {
  enum class Kind : uint8_t {
    Signed,
    Unsigned,
    /// One less than the trip count of the loop whose counter is `value`, where that is no
    /// polynomial.
    Repeats,
    /// The bits of the address `value`.
    Pointer,
    /// Of two polynomials of earlier symbols, rounded down. It has no `value`.
    Quotient,
  };

  Output *value;
  Kind kind;
  Polynomial dividend = 0;
  Polynomial divisor = 1;

  /// Whether it stands for the integer `value` itself.
  bool IsInteger() const { return kind == Kind::Signed || kind == Kind::Unsigned; }
  bool operator==(const InvariantSymbol &) const = default;
};

struct Form;

/// The loops whose iterations polynomials speak of, and the symbols that they use.
class LoopScope {
public:
  virtual ~LoopScope() = default;

  /// Where a value comes from, through all that only hands it on.
  virtual Output &Trace(Output &value) const = 0;
  /// Whether the value is computed in the loops, or is one of their results.
  virtual bool Contains(const Output &value) const = 0;
  /// Whether the value is always the same, and can be had before the loops.
  virtual bool IsInvariant(Output &value) const = 0;
  virtual std::optional<LoopId> IdOf(const Node *theta) const = 0;
  /// One less than the trip count; invalid if it is not known.
  virtual Polynomial RepeatsOf(LoopId loop) const = 0;
  /// What a loop value goes on with.
  virtual Output &NextOf(const rvsdg::LoopValue &value) const { return value.post.origin(); }
  /// Whether a form may rest on conditions, which a test before the loops then checks.
  virtual bool MayAssume() const = 0;
  /// \cond internal
  /// For a loop whose iterations are not numbered from its first: the signed value that a loop
  /// value would have in iteration 0. Null for any other loop.
  virtual const Form *StartOf(const rvsdg::LoopValue & /*value*/, LoopId /*loop*/) const {
    return nullptr;
  }
  /// Whether addresses may be relative to this pointer, although it is not invariant.
  virtual bool IsRowPointer(const Output & /*pointer*/) const { return false; }
  /// \endcond

  /// Null for an iteration number.
  const InvariantSymbol *SymbolFor(Indeterminate indeterminate) const;
  /// Adds the symbol if it is new.
  Polynomial Name(const InvariantSymbol &symbol);

private:
  /// Two sets of iteration numbers come first, so that two iterations can be compared.
  static constexpr Indeterminate FirstSymbol = IterationOf(2 * MaxLoopsInScope);

  std::vector<InvariantSymbol> symbols_;
};

/// A value as a polynomial, and what must hold in every iteration for that to be right.
struct Form {
  Polynomial value;
  /// For an address, what `value` is relative to.
  Output *base = nullptr;
  std::vector<Polynomial> nonNegative = {};
  std::vector<Polynomial> small = {};

  static Form Unknown() { return {Polynomial::Invalid()}; }
  bool IsKnown() const { return value.IsValid(); }

  friend Form operator+(Form a, const Form &b);
  friend Form operator*(Form a, const Form &b);
  friend Form operator-(Form a, const Form &b) { return std::move(a) + Form{-1} * b; }
};

/// Reads the integers and addresses of a scope as forms, and adds its symbols on the way. No term
/// has two iteration numbers. A form says nothing of a value that is poison.
class ScalarEvolution {
public:
  enum class Reading : uint8_t {
    /// Equal modulo the size of the type.
    Modular,
    Signed,
    Unsigned,
  };

  explicit ScalarEvolution(LoopScope &scope) : scope_(scope) {}

  Form Of(Output &value, Reading reading = Reading::Modular);

private:
  Form Compute(Output &value, Reading reading);
  Form AsNumber(Form address);
  /// Unknown unless the operation is exact in that reading, by its flags or by its nature.
  Form Expand(Output &value, Reading reading);
  Form OfBinary(const Node &node, Reading reading);
  Form OfCast(const Node &node, Reading reading);
  Form OffsetOf(const Node &address);
  Form OfLoopValue(Output &value, Reading reading);
  /// For a loop value whose step gives poison where it would wrap in that reading.
  Form ExactStep(const rvsdg::LoopValue &value, Reading reading);
  /// For a loop value that takes on another affine value, one iteration late. Inverting a loop
  /// makes those.
  Form StepOfFollower(const rvsdg::LoopValue &value, LoopId loop);
  /// How much more than `pre` the value is.
  Form StepTo(Output &value, const Output &pre, size_t depth = 0);
  Form OfLeaf(Output &value, Reading reading);

  LoopScope &scope_;
  std::map<std::pair<const Output *, Reading>, Form> known_;
  std::vector<Output *> bases_;
  size_t depth_ = 0;
};

} // namespace jlm::llvm
