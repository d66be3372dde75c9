#pragma once

// Z3's expressions, with as much of the interfaces of `bool`, `APInt` and `APFloat` as `meaning`
// uses. None of them converts to `bool`, so code that would branch on one does not compile.

#include "jlm/llvm/ir/Types.hpp"

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/FloatingPointMode.h>
#include <llvm/ADT/SmallVector.h>
#include <z3++.h>

namespace jlm::solver {

using ::llvm::APInt;

/// It is only ever copied: in Z3 4.8, to move an expression over another leaks that one.
class Formula {
public:
  explicit Formula(const z3::expr &expression) : expression_(expression) {}
  Formula(const Formula &) = default;
  Formula &operator=(const Formula &) = default;
  ~Formula() = default;

  const z3::expr &operator*() const { return expression_; }
  z3::context &context() const { return expression_.ctx(); }

protected:
  /// For a result of the C interface.
  z3::expr Checked(Z3_ast result) const {
    context().check_error();
    return {context(), result};
  }

private:
  z3::expr expression_;
};

class Truth : public Formula {
public:
  using Formula::Formula;
  Truth(z3::context &context, bool value) : Formula(context.bool_val(value)) {}

  bool IsTrue() const { return (**this).is_true(); }
  bool IsFalse() const { return (**this).is_false(); }
};

Truth operator!(const Truth &a);
Truth operator&&(const Truth &a, const Truth &b);
Truth operator||(const Truth &a, const Truth &b);
inline Truth operator&&(bool a, const Truth &b) {
  return a ? b : Truth(b.context(), false);
}
inline Truth operator||(bool a, const Truth &b) {
  return a ? Truth(b.context(), true) : b;
}
inline Truth operator==(const Truth &a, const Truth &b) {
  return Truth(*a == *b);
}
inline Truth operator!=(const Truth &a, const Truth &b) {
  return !(a == b);
}

template <std::derived_from<Formula> Value>
Value Pick(const Truth &isFirst, const Value &first, const Value &second) {
  if (isFirst.IsTrue() || z3::eq(*first, *second))
    return first;
  return isFirst.IsFalse() ? second : Value(z3::ite(*isFirst, *first, *second));
}

/// A set of flags or of outcomes, each of which is in it under some condition.
class BitSet {
public:
  BitSet(const Truth &holds, unsigned bits) : members_{{holds, bits}} {}

  BitSet operator|(const BitSet &other) const;
  friend Truth Intersect(const BitSet &set, unsigned mask);

private:
  ::llvm::SmallVector<std::pair<Truth, unsigned>, 4> members_;
};

inline BitSet When(const Truth &holds, unsigned bits) {
  return {holds, bits};
}

/// An integer.
class Bits : public Formula {
public:
  using Formula::Formula;
  using Formula::operator*;
  Bits(z3::context &context, const APInt &value);
  /// 1 or 0, as an `i1`.
  explicit Bits(const Truth &truth);

  /// A number of this one's width.
  Bits Constant(uint64_t value) const { return Bits(context().bv_val(value, getBitWidth())); }
  /// The value of a numeral.
  APInt ToAPInt() const;
  uint32_t getBitWidth() const { return (**this).get_sort().bv_size(); }

  Truth operator==(const Bits &other) const;
  Truth operator!=(const Bits &other) const { return !(*this == other); }
  Truth isZero() const { return *this == Constant(0); }
  Truth isAllOnes() const { return (~*this).isZero(); }
  Truth isNegative() const { return !extractBits(1, getBitWidth() - 1).isZero(); }
  Truth isMinSignedValue() const {
    return *this == Bits(context(), APInt::getSignMask(getBitWidth()));
  }
  Truth ult(const Bits &other) const { return Truth(z3::ult(**this, *other)); }
  Truth ult(uint64_t other) const { return ult(Constant(other)); }
  Truth ule(const Bits &other) const { return !other.ult(*this); }
  Truth slt(const Bits &other) const { return Truth(**this < *other); }
  Truth sle(const Bits &other) const { return !other.slt(*this); }

  Bits operator~() const { return Bits(~**this); }
  Bits operator+(const Bits &other) const { return Bits(**this + *other); }
  Bits operator+(uint64_t other) const { return other == 0 ? *this : *this + Constant(other); }
  Bits operator-(const Bits &other) const { return Bits(**this - *other); }
  Bits operator*(const Bits &other) const { return Bits(**this * *other); }
  Bits operator&(const Bits &other) const { return Bits(**this & *other); }
  Bits operator|(const Bits &other) const { return Bits(**this | *other); }
  Bits operator^(const Bits &other) const { return Bits(**this ^ *other); }
  Bits udiv(const Bits &other) const;
  Bits sdiv(const Bits &other) const;
  Bits urem(const Bits &other) const;
  Bits srem(const Bits &other) const;
  Bits shl(const Bits &count) const { return Bits(z3::shl(**this, *count)); }
  Bits lshr(const Bits &count) const { return Bits(z3::lshr(**this, *count)); }
  Bits lshr(uint32_t count) const { return lshr(Constant(count)); }
  Bits ashr(const Bits &count) const { return Bits(z3::ashr(**this, *count)); }
  Bits umul_ov(const Bits &other, Truth &overflows) const;
  Bits smul_ov(const Bits &other, Truth &overflows) const;

  Bits extractBits(uint32_t count, uint32_t position) const {
    return Bits((**this).extract(position + count - 1, position));
  }
  /// With `low` after it.
  Bits concat(const Bits &low) const { return Bits(z3::concat(**this, *low)); }
  Bits trunc(uint32_t width) const { return extractBits(width, 0); }
  Bits zext(uint32_t width) const { return Bits(z3::zext(**this, width - getBitWidth())); }
  Bits sext(uint32_t width) const { return Bits(z3::sext(**this, width - getBitWidth())); }
  Bits zextOrTrunc(uint32_t width) const {
    return width < getBitWidth() ? trunc(width) : zext(width);
  }
  Bits sextOrTrunc(uint32_t width) const {
    return width < getBitWidth() ? trunc(width) : sext(width);
  }

  Bits popcount() const;
  Bits countr_zero() const;
  Bits countl_zero() const { return reverseBits().countr_zero(); }
  Bits byteSwap() const { return Reversed(8); }
  Bits reverseBits() const { return Reversed(1); }

private:
  Bits NegatedIf(const Truth &condition) const { return Pick(condition, Bits(-**this), *this); }
  Bits Magnitude() const { return NegatedIf(isNegative()); }
  Bits Reversed(uint32_t unit) const;
};

/// A float in one of IEEE's formats, rounded to the nearest. All NaNs are one value.
class Number : public Formula {
public:
  using Formula::Formula;
  using Formula::operator*;
  Number(const llvm::FloatType &type, const Bits &bits);
  static Number FromInteger(const llvm::FloatType &type, const Bits &integer, bool isSigned);

  /// Those of a NaN are unspecified.
  Bits ToBits() const { return Bits(Checked(Z3_mk_fpa_to_ieee_bv(context(), **this))); }
  /// It rounds towards zero, and is unspecified for a number that does not fit.
  Bits ToInteger(uint32_t width, bool isSigned) const;
  Number Converted(const llvm::FloatType &type) const;
  /// The same to a wider format, from these bits. The solver's own circuit would round.
  static Number Extended(const llvm::FloatType &from, const Bits &bits, const llvm::FloatType &to);

  Truth isNaN() const { return Test(Z3_mk_fpa_is_nan); }
  Truth isInfinity() const { return Test(Z3_mk_fpa_is_infinite); }
  Truth isZero() const { return Test(Z3_mk_fpa_is_zero); }
  /// False for a NaN.
  Truth isNegative() const { return Test(Z3_mk_fpa_is_negative); }
  /// A NaN counts as quiet and as signalling.
  Truth IsIn(::llvm::FPClassTest classes) const;
  Truth operator==(const Number &other) const {
    return Truth(Checked(Z3_mk_fpa_eq(context(), **this, *other)));
  }
  Truth operator<(const Number &other) const {
    return Truth(Checked(Z3_mk_fpa_lt(context(), **this, *other)));
  }
  /// Unlike `==`, it tells the zeros apart, and holds for two NaNs.
  Truth IsSame(const Number &other) const {
    return Truth(Checked(Z3_mk_eq(context(), **this, *other)));
  }

  Number operator-() const { return Number(Checked(Z3_mk_fpa_neg(context(), **this))); }
  Number operator+(const Number &other) const { return Commuted(Z3_mk_fpa_add, other); }
  Number operator-(const Number &other) const { return Compute(Z3_mk_fpa_sub, other); }
  Number operator*(const Number &other) const { return Commuted(Z3_mk_fpa_mul, other); }
  Number operator/(const Number &other) const { return Compute(Z3_mk_fpa_div, other); }
  Number Magnitude() const { return Number(Checked(Z3_mk_fpa_abs(context(), **this))); }
  Number SquareRoot() const;
  Number FusedMultiplyAdd(const Number &factor, const Number &addend) const;
  Number Rounded(::llvm::RoundingMode mode) const;

private:
  Truth Test(decltype(Z3_mk_fpa_is_nan) *test) const {
    return Truth(Checked(test(context(), **this)));
  }
  Number Compute(decltype(Z3_mk_fpa_add) *operation, const Number &other) const;
  /// The solver would take long to find that the order does not matter.
  Number Commuted(decltype(Z3_mk_fpa_add) *operation, const Number &other) const {
    return (**this).id() < (*other).id() ? Compute(operation, other)
                                         : other.Compute(operation, *this);
  }
};

/// What the solver has no model of. The message says what, as in "a loop".
class Unsupported : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace jlm::solver
