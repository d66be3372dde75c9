// The functions with which patterns are written.

#include "jlm/llvm/rules/Pattern.hpp"
#include "rvsdg/Error.hpp"

namespace jlm::llvm::pattern {
namespace {

using Kind = Pattern::Kind;

template <class Field>
Pattern Changed(Pattern pattern, Field Pattern::*field, std::type_identity_t<Field> value) {
  pattern.*field = value;
  return pattern;
}

int NameOf(const Pattern &pattern) {
  if (pattern.kind != Kind::Name)
    throw rvsdg::Error("expected a name such as x or c in a pattern, but got an expression");
  return pattern.name;
}

} // namespace

Pattern Pattern::With(Flags required) const {
  return Changed(*this, &Pattern::flags, flags | required);
}

Pattern Pattern::Without(Flags excluded) const {
  return Changed(*this, &Pattern::excludedFlags, excludedFlags | excluded);
}

Pattern Pattern::Keeping(Flags inherited) const {
  return Changed(*this, &Pattern::inheritedFlags, inheritedFlags | inherited);
}

Pattern Pattern::Once() const {
  return Changed(*this, &Pattern::needsSingleUser, true);
}

Pattern Pattern::InOrder() const {
  return Changed(*this, &Pattern::isOrdered, true);
}

Pattern Pattern::Named(Variable result) const {
  if (operands.empty())
    throw rvsdg::Error("expected an operation to be named in a pattern");
  return Changed(*this, &Pattern::name, result);
}

Pattern Pattern::Like(const Pattern &model) const {
  return Changed(*this, &Pattern::typeName, NameOf(model));
}

Pattern Value(Computed compute) {
  return Changed(Pattern(Kind::Computed), &Pattern::compute, compute);
}

Pattern Binary(BinaryKind kind, const Pattern &left, const Pattern &right) {
  return Pattern(Kind::Binary, kind, {left, right});
}

Pattern Compare(Relation relation, const Pattern &left, const Pattern &right) {
  return Pattern(Kind::Compare, relation, {left, right});
}

Pattern Cast(CastKind kind, const Pattern &operand) {
  return Pattern(Kind::Cast, kind, {operand});
}

Pattern Resize(CastKind extension, const Pattern &operand) {
  return Pattern(Kind::Resize, extension, {operand});
}

Pattern Select(const Pattern &condition, const Pattern &ifTrue, const Pattern &ifFalse) {
  return Pattern(Kind::Select, 0, {condition, ifTrue, ifFalse});
}

Pattern FNeg(const Pattern &operand) {
  return Pattern(Kind::Negate, 0, {operand});
}

Pattern Freeze(const Pattern &operand) {
  return Pattern(Kind::Freeze, 0, {operand});
}

Pattern Intrinsic(Builtin intrinsic, std::vector<Pattern> operands) {
  return Pattern(Kind::Intrinsic, intrinsic, std::move(operands));
}

Pattern CheckedResult(Builtin intrinsic, const Pattern &left, const Pattern &right) {
  return Pattern(Kind::Checked, intrinsic, {left, right});
}

Pattern CheckedOverflow(Builtin intrinsic, const Pattern &left, const Pattern &right) {
  return Changed(CheckedResult(intrinsic, left, right), &Pattern::literal, 1);
}

Pattern Gep(const Pattern &base, const Pattern &index, const Pattern &stride) {
  return Pattern(Kind::Gep, 0, {base, index, stride});
}

Pattern Null() {
  return Pattern(Kind::Null);
}

Pattern Poison() {
  return Pattern(Kind::Poison);
}

Pattern SignBit() {
  return Pattern(Kind::SignBit);
}

Pattern Ask(Question question, const Pattern &name) {
  return Changed(Pattern(Kind::Question, question), &Pattern::name, NameOf(name));
}

} // namespace jlm::llvm::pattern
