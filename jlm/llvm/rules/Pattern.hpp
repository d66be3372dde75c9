#pragma once

/// \file
/// Rules on values, written as identities. Conditions and computed constants are terms too, so that
/// a solver can prove the whole rule:
///
///     Identity(rules, "sub-of-add", Sub(Add(x, y), y), x);
///     Identity(rules, "mul-power-of-two", Mul(x, c), Shl(x, Log2(c)), IsPowerOfTwo(c));
///
/// A pattern matches through routing, in either order where the operation is commutative, and on
/// vectors lane by lane. A rule applies only where its right side has types that fit together.

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/rewrite/Rule.hpp"

#include <array>
#include <bit>

namespace jlm::llvm::pattern {

/// Matches a value; the same one wherever it recurs. `x`, `y`, `z` and `w` match integers, `f`, `g`
/// and `h` floats, `p` and `q` pointers, and `u`, `v` and `t` values of any type.
enum Variable : uint8_t { x, y, z, w, f, g, h, p, q, u, v, t };
/// Matches a constant, or a vector of equal ones. `c`, `d` and `e` match integers, `k` and `l`
/// floats.
enum Constant : uint8_t { c = t + 1, d, e, k, l };

/// What the names in a pattern stand for. A rule with a C++ function in it matches only scalars.
class Match {
public:
  /// The bits of the constant.
  const APInt &operator[](Constant name) const { return constants_[name - c]; }
  Output &operator[](Variable name) const { return *values_[name]; }
  uint32_t Width(Variable name) const { return BitsOfNumber(values_[name]->type()); }

  /// The width of the value that the whole pattern matches.
  uint32_t RootWidth() const { return BitsOfNumber(root_->type()); }

  Flags RootFlags() const { return FlagsOf(*root_); }

  /// \cond internal
  explicit Match(Output &root) : root_(&root) {}
  Output &root() const { return *root_; }
  /// For a stride, this is the index that it scales.
  Output *&slot(size_t name) { return values_[name]; }
  Output *slot(size_t name) const { return values_[name]; }
  void SetConstant(size_t name, const APInt &bits) { constants_[name - c] = bits; }
  /// \endcond

private:
  Output *root_;
  std::array<Output *, l + 1> values_{};
  std::array<APInt, l + 1 - c> constants_;
};

/// Whether a rule applies to what has matched. A term says the same in a way that can be proved.
using Condition = bool (*)(const Match &);
/// A constant of the replacement that is computed from the match.
using Computed = APInt (*)(const Match &);

/// \cond internal
/// What a term can ask about the value of a name.
enum class Question : uint8_t {
  // clang-format off
  Width, KnownZeros, KnownOnes, UnsignedMin, UnsignedMax, SignedMin, SignedMax,
  IsNonNull, IsNeverNaN, IsNeverBelowZero, IsNeverPoison, IsConstant
  // clang-format on
};
/// \endcond

/// A tree of operations: to be matched, to be built, or to be computed from constants.
struct Pattern {
  /// \cond internal
  enum class Kind : uint8_t {
    // clang-format off
    Name, Literal, FloatLiteral, SignBit, Null, Poison, Computed, Question,
    Binary, Compare, Cast, Resize, Select, Negate, Freeze, Intrinsic, Checked, Gep
    // clang-format on
  };
  static constexpr int NoName = -1;
  /// \endcond

  // NOLINTBEGIN(google-explicit-constructor): the conversions are the notation.
  Pattern(Variable name) : kind(Kind::Name), name(name) {}
  Pattern(Constant name) : kind(Kind::Name), name(name) {}
  /// Sign-extended or truncated to the width at hand.
  template <std::integral Integer>
  Pattern(Integer literal) : kind(Kind::Literal), literal(static_cast<int64_t>(literal)) {}
  /// Rounded to the format at hand. `0.0` and `-0.0` differ.
  Pattern(double literal) : kind(Kind::FloatLiteral), literal(std::bit_cast<int64_t>(literal)) {}
  // NOLINTEND(google-explicit-constructor)

  /// \cond internal
  template <class Code = int>
  explicit Pattern(Kind kind, Code code = {}, std::vector<Pattern> operands = {})
      : kind(kind), code(static_cast<int>(code)), operands(std::move(operands)) {}
  /// \endcond

  /// In what is matched, the node must have these flags. In a replacement it gets them. In a
  /// condition, it is poison if it breaks them.
  Pattern With(Flags required) const;
  /// In what is matched: the node has none of these flags.
  Pattern Without(Flags excluded) const;
  /// In a replacement: the node gets those of these flags that the matched root has.
  Pattern Keeping(Flags inherited) const;
  /// The node must have no other user, so that the rule does not add work.
  Pattern Once() const;
  /// In what is matched: the operands of a commutative operation are not exchanged.
  Pattern InOrder() const;
  /// In what is matched: the name stands for the node's result.
  Pattern Named(Variable result) const;
  /// In a replacement or a condition: a cast or a literal has the type of that name.
  Pattern Like(const Pattern &model) const;

  /// \cond internal
  Kind kind;
  bool needsSingleUser = false;
  bool isOrdered = false;
  /// The variant of the operation, or the question.
  int code = 0;
  /// The name itself, that of the result, or the one that is asked about.
  int name = NoName;
  int typeName = NoName;
  int64_t literal = 0;
  Flags flags = 0;
  Flags excludedFlags = 0;
  Flags inheritedFlags = 0;
  std::vector<Pattern> operands;
  Computed compute = nullptr;
  /// \endcond
};

/// A constant of the replacement that a C++ function computes. Such a rule can only be tested.
Pattern Value(Computed compute);
/// Any arithmetic; `Add` and its kin are short for this.
Pattern Binary(BinaryKind kind, const Pattern &left, const Pattern &right);
/// Any comparison; `Eq` and its kin are short for this.
Pattern Compare(Relation relation, const Pattern &left, const Pattern &right);
/// In a replacement, a cast gives the type that its place calls for. It is left out if the operand
/// has that type.
Pattern Cast(CastKind kind, const Pattern &operand);
/// In a replacement: a truncation, that extension, or nothing, as the widths require.
Pattern Resize(CastKind extension, const Pattern &operand);
/// `condition ? ifTrue : ifFalse`
Pattern Select(const Pattern &condition, const Pattern &ifTrue, const Pattern &ifFalse);
/// Flips the sign of a float.
Pattern FNeg(const Pattern &operand);
/// The operand, or any value in place of poison.
Pattern Freeze(const Pattern &operand);
/// A call to an intrinsic that computes one number from numbers, such as `Builtin::UMin`.
Pattern Intrinsic(Builtin intrinsic, std::vector<Pattern> operands);
/// The result that an intrinsic such as `Builtin::UAddChecked` gives.
Pattern CheckedResult(Builtin intrinsic, const Pattern &left, const Pattern &right);
/// Whether it reports an overflow.
Pattern CheckedOverflow(Builtin intrinsic, const Pattern &left, const Pattern &right);
/// The address `index * stride` bytes after `base`, with one index that is as wide as an offset.
/// The stride is a literal or a constant's name, and in a replacement any constant term.
Pattern Gep(const Pattern &base, const Pattern &index, const Pattern &stride = 1);
/// The null pointer.
Pattern Null();
/// Poison of any type.
Pattern Poison();
/// The integer that has only its highest bit set, which is the least signed one.
Pattern SignBit();

/// \cond internal
/// `Binary` or `Compare`, with the kind or the relation fixed.
template <auto Variant>
Pattern Apply(const Pattern &left, const Pattern &right) {
  if constexpr (std::is_same_v<decltype(Variant), Relation>)
    return Compare(Variant, left, right);
  else if constexpr (std::is_same_v<decltype(Variant), Builtin>)
    return Intrinsic(Variant, {left, right});
  else
    return Binary(Variant, left, right);
}
template <CastKind Kind>
Pattern Convert(const Pattern &operand) {
  return Cast(Kind, operand);
}
Pattern Ask(Question question, const Pattern &name);
template <Question Asked>
Pattern About(const Pattern &name) {
  return Ask(Asked, name);
}
/// \endcond

constexpr auto Add = Apply<BinaryKind::Add>;
constexpr auto Sub = Apply<BinaryKind::Sub>;
constexpr auto Mul = Apply<BinaryKind::Mul>;
constexpr auto UDiv = Apply<BinaryKind::UDiv>;
constexpr auto SDiv = Apply<BinaryKind::SDiv>;
constexpr auto URem = Apply<BinaryKind::URem>;
constexpr auto SRem = Apply<BinaryKind::SRem>;
constexpr auto Shl = Apply<BinaryKind::Shl>;
constexpr auto LShr = Apply<BinaryKind::LShr>;
constexpr auto AShr = Apply<BinaryKind::AShr>;
constexpr auto And = Apply<BinaryKind::And>;
constexpr auto Or = Apply<BinaryKind::Or>;
constexpr auto Xor = Apply<BinaryKind::Xor>;
constexpr auto FAdd = Apply<BinaryKind::FAdd>;
constexpr auto FSub = Apply<BinaryKind::FSub>;
constexpr auto FMul = Apply<BinaryKind::FMul>;
constexpr auto FDiv = Apply<BinaryKind::FDiv>;
constexpr auto Eq = Apply<Relation::Eq>;
constexpr auto Ne = Apply<Relation::Ne>;
constexpr auto Ult = Apply<Relation::Ult>;
constexpr auto Ule = Apply<Relation::Ule>;
constexpr auto Ugt = Apply<Relation::Ugt>;
constexpr auto Uge = Apply<Relation::Uge>;
constexpr auto Slt = Apply<Relation::Slt>;
constexpr auto Sle = Apply<Relation::Sle>;
constexpr auto Sgt = Apply<Relation::Sgt>;
constexpr auto Sge = Apply<Relation::Sge>;
constexpr auto SMin = Apply<Builtin::SMin>;
constexpr auto SMax = Apply<Builtin::SMax>;
constexpr auto UMin = Apply<Builtin::UMin>;
constexpr auto UMax = Apply<Builtin::UMax>;
constexpr auto FPExt = Convert<CastKind::FPExt>;
constexpr auto FPTrunc = Convert<CastKind::FPTrunc>;
constexpr auto BitCast = Convert<CastKind::BitCast>;
/// It matches only where the integer is as wide as the pointer and its offsets.
constexpr auto PtrToInt = Convert<CastKind::PtrToInt>;
/// It matches only where the integer is as wide as the pointer and its offsets.
constexpr auto IntToPtr = Convert<CastKind::IntToPtr>;
/// `~operand`
inline Pattern Not(const Pattern &operand) {
  return Xor(operand, -1);
}
/// `-operand`
inline Pattern Neg(const Pattern &operand) {
  return Sub(0, operand);
}
/// The low bits.
inline Pattern Trunc(const Pattern &operand) {
  return Cast(CastKind::Trunc, operand);
}
/// With zeros before it.
inline Pattern ZExt(const Pattern &operand) {
  return Cast(CastKind::ZExt, operand);
}
/// With copies of its sign before it.
inline Pattern SExt(const Pattern &operand) {
  return Cast(CastKind::SExt, operand);
}

// What is known of the value of a name where the rule is tried, as constants for a condition or a
// replacement. A proof assumes only that they are true of the value, unless that is poison.

/// Its number of bits, in the type that the place calls for.
constexpr auto Width = About<Question::Width>;
/// A mask of bits that are 0.
constexpr auto KnownZeros = About<Question::KnownZeros>;
/// A mask of bits that are 1.
constexpr auto KnownOnes = About<Question::KnownOnes>;
constexpr auto UnsignedMin = About<Question::UnsignedMin>;
constexpr auto UnsignedMax = About<Question::UnsignedMax>;
constexpr auto SignedMin = About<Question::SignedMin>;
constexpr auto SignedMax = About<Question::SignedMax>;
constexpr auto IsNonNull = About<Question::IsNonNull>;
constexpr auto IsNeverNaN = About<Question::IsNeverNaN>;
/// Neither -0 nor a NaN is below zero.
constexpr auto IsNeverBelowZero = About<Question::IsNeverBelowZero>;
constexpr auto IsNeverPoison = About<Question::IsNeverPoison>;
/// Whether it is a constant of any kind, such as the address of a global.
constexpr auto IsConstant = About<Question::IsConstant>;

// Conditions. One that is poison does not hold.

/// The second is computed only if the first holds.
inline Pattern operator&&(const Pattern &first, const Pattern &second) {
  return Select(first, second, 0);
}
/// The second is computed only if the first does not hold.
inline Pattern operator||(const Pattern &first, const Pattern &second) {
  return Select(first, 1, second);
}
/// The opposite condition.
inline Pattern operator!(const Pattern &condition) {
  return Not(condition);
}
/// It holds unless the term is poison, as `Add(c, d).With(nsw)` is if it overflows.
inline Pattern IsDefined(const Pattern &term) {
  return Eq(term, term);
}
/// Whether exactly one bit is set.
inline Pattern IsPowerOfTwo(const Pattern &term) {
  return Ne(term, 0) && Eq(And(term, Add(term, -1)), 0);
}
/// Whether the second has all the bits that the first has.
inline Pattern IsSubset(const Pattern &some, const Pattern &all) {
  return Eq(And(some, all), some);
}
/// Whether the value of the name is known not to be negative.
inline Pattern IsNonNegative(const Pattern &name) {
  return Slt(KnownZeros(name), 0);
}
/// Whether a truncation to the type of that name keeps the term's value, read as unsigned.
inline Pattern FitsUnsigned(const Pattern &term, const Pattern &model) {
  return IsDefined(Trunc(term).With(flag::NoUnsignedWrap).Like(model));
}
/// The same, read as signed.
inline Pattern FitsSigned(const Pattern &term, const Pattern &model) {
  return IsDefined(Trunc(term).With(flag::NoSignedWrap).Like(model));
}
/// The position of the lowest bit that is set.
inline Pattern Log2(const Pattern &term) {
  return Intrinsic(Builtin::CountTrailingZeros, {term, 0});
}

constexpr Flags nsw = flag::NoSignedWrap;
constexpr Flags nuw = flag::NoUnsignedWrap;
constexpr Flags exact = flag::Exact;
constexpr Flags disjoint = flag::Disjoint;
constexpr Flags nneg = flag::NonNegative;
/// It implies `nsw`.
constexpr Flags inbounds = flag::InBounds | flag::NoSignedWrap;
constexpr Flags nnan = flag::NoNaNs;
constexpr Flags ninf = flag::NoInfinities;
constexpr Flags nsz = flag::NoSignedZeros;
/// All fast-math flags.
constexpr Flags fast =
    flag::Reassociate | nnan | ninf | nsz | flag::Reciprocal | flag::Contract | flag::Approximate;

/// Adds the rule `from => to`, which applies only where `condition` holds.
void Identity(RuleSet &rules, std::string name, const Pattern &from, const Pattern &to,
              const Pattern &condition);
/// The same without a condition, or with one that the solver cannot read.
void Identity(RuleSet &rules, std::string name, const Pattern &from, const Pattern &to,
              Condition condition = nullptr);

/// One case of a rule.
struct Equation {
  Pattern from;
  Pattern to;
  std::optional<Pattern> condition = std::nullopt;
  /// A further condition. The case is proved only if it also holds without this, so it is best for
  /// what a change would cost.
  Condition function = nullptr;
};

/// The cases of a rule, in the order in which they are tried.
using Equations = std::vector<Equation>;

/// Adds one rule with several cases.
void Identities(RuleSet &rules, const std::string &name, const std::string &summary,
                Equations cases);

/// The cases that `make` gives for each of the choices, such as for each relation.
template <class Range, class Function>
Equations ForEach(const Range &choices, const Function &make) {
  Equations all;
  for (const auto &choice : choices)
    std::ranges::move(make(choice), std::back_inserter(all));
  return all;
}

/// The relations on integers and pointers.
constexpr std::array IntegerRelations{Relation::Eq,  Relation::Ne,  Relation::Ugt, Relation::Uge,
                                      Relation::Ult, Relation::Ule, Relation::Sgt, Relation::Sge,
                                      Relation::Slt, Relation::Sle};
/// Those that the normal form has with a constant.
constexpr std::array StrictRelations{Relation::Eq,  Relation::Ne,  Relation::Ugt,
                                     Relation::Ult, Relation::Sgt, Relation::Slt};
/// `==` and `!=`
constexpr std::array Equalities{Relation::Eq, Relation::Ne};
/// The relations on floats that are neither always nor never true.
constexpr std::array FloatRelations{Relation::FOeq, Relation::FOgt, Relation::FOge, Relation::FOlt,
                                    Relation::FOle, Relation::FOne, Relation::FOrd, Relation::FUno,
                                    Relation::FUeq, Relation::FUgt, Relation::FUge, Relation::FUlt,
                                    Relation::FUle, Relation::FUne};

} // namespace jlm::llvm::pattern
