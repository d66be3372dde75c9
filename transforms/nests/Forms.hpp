#pragma once

#include "transforms/nests/Nest.hpp"

#include <map>

namespace jlm::transforms {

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

/// Reads the integers and addresses of a nest as polynomials, and adds its symbols on the way.
/// A form says nothing of a value that is poison.
class Forms {
public:
  enum class Reading : uint8_t {
    /// Equal modulo the size of the type.
    Modular,
    Signed,
    Unsigned,
  };

  explicit Forms(Nest &nest) : nest_(nest) {}

  Form Of(Output &value, Reading reading = Reading::Modular);
  Polynomial SymbolFor(const NestSymbol &symbol);
  /// Turns what the form needs in each iteration into conditions on invariants.
  void Require(const Form &form, Assumptions &assumptions) const;

private:
  Form Compute(Output &value, Reading reading);
  Form AsNumber(Form address);
  /// Unknown unless the operation is exact in that reading, by its flags or by its nature.
  Form Expand(Output &value, Reading reading);
  Form OfBinary(const Node &node, Reading reading);
  Form OfCast(const Node &node, Reading reading);
  Form OffsetOf(const Node &address);
  Form OfLoopValue(Output &value, Reading reading);
  /// For a loop value that takes on another affine value, one iteration late. Inverting a loop
  /// makes those.
  Form StepOfFollower(const rvsdg::LoopValue &value, LoopId loop);
  /// How much more than `pre` the value is.
  Form StepTo(Output &value, const Output &pre, size_t depth = 0);
  Form OfLeaf(Output &value, Reading reading);

  Nest &nest_;
  std::map<std::pair<const Output *, Reading>, Form> known_;
  std::vector<Output *> bases_;
  size_t depth_ = 0;
};

} // namespace jlm::transforms
