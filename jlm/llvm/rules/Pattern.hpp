#pragma once

/// \file
/// Rules on scalar integers, written as identities:
///
///     Identity(rules, "sub-of-add", Sub(Add(x, y), y), x);
///
/// A pattern matches through routing, and in either order where the operation is commutative.

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "rvsdg/rewrite/Rule.hpp"

#include <array>

namespace jlm::llvm::pattern {

/// Matches any value; the same one wherever it recurs.
enum Variable : uint8_t { x, y, z };
/// Matches any integer constant.
enum Constant : uint8_t { c = 3, d };

/// What the names in a pattern stand for.
class Match {
public:
  const APInt &operator[](Constant name) const { return *IntegerValueOf(*values_[name]); }
  Output &operator[](Variable name) const { return *values_[name]; }
  uint32_t Width(Variable name) const { return As<IntegerType>(values_[name]->type())->bits(); }

  /// The width of the value that the whole pattern matches.
  uint32_t RootWidth() const { return As<IntegerType>(root_->type())->bits(); }

  Flags RootFlags() const { return FlagsOf(*root_); }

  /// \cond internal
  explicit Match(Output &root) : root_(&root) {}
  Output *&slot(size_t name) { return values_[name]; }
  /// \endcond

private:
  Output *root_;
  std::array<Output *, 5> values_{};
};

/// Whether a rule applies to what has matched.
using Condition = bool (*)(const Match &);
/// A constant of the replacement that is computed from the match.
using Computed = APInt (*)(const Match &);

/// A tree of operations, to be matched or to be built.
struct Pattern {
  /// \cond internal
  enum class Kind : uint8_t { Name, Literal, Computed, Binary, Compare, Cast, Select };
  /// \endcond

  // NOLINTBEGIN(google-explicit-constructor): the conversions are the notation.
  Pattern(Variable name) : kind(Kind::Name), code(name) {}
  Pattern(Constant name) : kind(Kind::Name), code(name) {}
  /// Sign-extended or truncated to the width at hand.
  Pattern(int literal) : kind(Kind::Literal), code(literal) {}
  // NOLINTEND(google-explicit-constructor)

  /// \cond internal
  Pattern(Kind kind, int code, std::vector<Pattern> operands)
      : kind(kind), code(code), operands(std::move(operands)) {}
  /// \endcond

  /// In what is matched, the node must have these flags. In a replacement it gets them.
  Pattern With(Flags required) const;
  /// In a replacement: the node gets those of these flags that the matched root has.
  Pattern Keeping(Flags inherited) const;
  /// The node must have no other user, so that the rule does not add work.
  Pattern Once() const;

  /// \cond internal
  Kind kind;
  /// The name, the literal, or the variant of the operation.
  int code;
  std::vector<Pattern> operands;
  Computed compute = nullptr;
  Flags flags = 0;
  Flags inheritedFlags = 0;
  bool needsSingleUser = false;
  /// \endcond
};

/// A constant of the replacement.
Pattern Value(Computed compute);
/// Any arithmetic; `Add` and its kin are short for this.
Pattern Binary(BinaryKind kind, const Pattern &left, const Pattern &right);
/// Any comparison; `Eq` and its kin are short for this.
Pattern Compare(Relation relation, const Pattern &left, const Pattern &right);
/// In a replacement, a cast gives the type that its place calls for.
Pattern Cast(CastKind kind, const Pattern &operand);
/// `condition ? ifTrue : ifFalse`
Pattern Select(const Pattern &condition, const Pattern &ifTrue, const Pattern &ifFalse);

/// \cond internal
/// `Binary` or `Compare`, with the kind or the relation fixed.
template <auto Variant>
Pattern Apply(const Pattern &left, const Pattern &right) {
  if constexpr (std::is_same_v<decltype(Variant), Relation>)
    return Compare(Variant, left, right);
  else
    return Binary(Variant, left, right);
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
constexpr auto Eq = Apply<Relation::Eq>;
constexpr auto Ne = Apply<Relation::Ne>;
constexpr auto Ult = Apply<Relation::Ult>;
constexpr auto Ugt = Apply<Relation::Ugt>;
constexpr auto Slt = Apply<Relation::Slt>;
constexpr auto Sgt = Apply<Relation::Sgt>;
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

constexpr Flags nsw = flag::NoSignedWrap;
constexpr Flags nuw = flag::NoUnsignedWrap;
constexpr Flags exact = flag::Exact;

/// Adds the rule `from => to`, which applies only where `condition` holds, if there is one.
void Identity(RuleSet &rules, std::string name, const Pattern &from, const Pattern &to,
              Condition condition = nullptr);

} // namespace jlm::llvm::pattern
