#include "transforms/nests/Nest.hpp"

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/operators/States.hpp"

namespace jlm::transforms {

Output *AffineValue::Array() const {
  return row ? row->base : base;
}

std::optional<LoopId> Nest::IdOf(const Node *theta) const {
  const auto loop = std::ranges::find(loops_, theta, &NestLoop::theta);
  return loop == loops_.end() ? std::nullopt : std::optional<LoopId>(loop - loops_.begin());
}

const Form *Nest::StartOf(const rvsdg::LoopValue &value, LoopId loop) const {
  static const Form unknown = Form::Unknown();
  const auto found = starts_.find(loop);
  if (found == starts_.end())
    return nullptr;
  const auto &[counter, start] = found->second;
  return counter == &value.pre ? &start : &unknown;
}

bool Nest::IsRowPointer(const Output &pointer) const {
  const NestAccess *load = isGeneral_ && pointer.node() ? AccessOf(*pointer.node()) : nullptr;
  return load && !load->isConditional && Is<PointerType>(pointer.type());
}

Constraints Nest::DomainOf(const Region &inner) const {
  if (&inner == &region())
    return {};
  Constraints domain = DomainOf(inner.owner()->region());
  if (const auto id = IdOf(inner.owner())) {
    domain.push_back(Polynomial::Of(IterationOf(*id)));
    if (loops_[*id].repeats)
      domain.push_back(LastOf(*id) - domain.back());
  }
  if (const auto limits = limits_.find(&inner); limits != limits_.end())
    ::llvm::append_range(domain, limits->second);
  return domain;
}

const NestAccess *Nest::AccessOf(const Node &node) const {
  const auto access = std::ranges::find(accesses_, &node, &NestAccess::node);
  return access == accesses_.end() ? nullptr : &*access;
}

const AffineValue *Nest::InductionOf(const Output &value) const {
  const auto found = inductions_.find(&value);
  return found == inductions_.end() ? nullptr : &found->second;
}

void Nest::Substitute(Indeterminate symbol, int64_t value) {
  for (NestAccess &access : accesses_)
    access.offset = access.offset.With(symbol, value);
}

bool Nest::MayAlias(const NestAccess &a, const NestAccess &b) const {
  if (!a.isStore)
    return b.isStore && MayAlias(b, a);
  if (!b.isStore && (NumMemoryStateInputs(*b.node) == 0 || IsInvariant(b.node->output(0))))
    return false;
  // A base is known even where the address is a pointer that a loop carries.
  const auto objectOf = [](const NestAccess &access) {
    return Location{Address(access.base ? *access.base : access.node->operand(0)), std::nullopt};
  };
  return objectOf(a).MayOverlap(objectOf(b)) &&
         AliasQuery(*b.node, {Address(b.node->operand(0)), std::nullopt})
             .Within(region())
             .MayBeReplacedBy(*a.node);
}

Polynomial Nest::AtStart(Polynomial value) const {
  for (LoopId id = 0; id < loops_.size(); ++id)
    value = value.With(IterationOf(id), 0);
  return value;
}

Polynomial Nest::Maximum(Polynomial value, Assumptions &assumptions, Constraints domain) const {
  for (LoopId id = loops_.size(); id-- > 0 && value.IsValid();) {
    const Polynomial slope = value.CoefficientOf(IterationOf(id));
    if (slope == 0 && domain.empty())
      continue;
    // Symbols are mostly sizes, so the leading term is a good guess at the sign.
    int64_t sign = slope.Leading().coefficient;
    RequireNonNegative(sign > 0 ? slope : -slope, assumptions);
    // Where any iteration gives the value, take the end at which inner loops are the longest.
    for (const Polynomial &constraint : slope == 0 ? std::span(domain) : std::span<Polynomial>())
      sign += constraint.CoefficientOf(IterationOf(id)).Leading().coefficient;
    if (sign >= 0)
      assumptions.Add(loops_[id].assumptions);
    const Polynomial iteration = sign >= 0 ? LastOf(id) : 0;
    value = value.With(IterationOf(id), iteration);
    for (Polynomial &constraint : domain)
      constraint = constraint.With(IterationOf(id), iteration);
  }
  for (const Polynomial &constraint : domain)
    RequireNonNegative(constraint, assumptions);
  return value;
}

void Nest::RequireNonNegative(const Polynomial &value, Assumptions &assumptions) const {
  const auto isIteration = [&](const Polynomial::Term &term) {
    return std::ranges::any_of(term.monomial.factors(),
                               [&](Indeterminate v) { return !SymbolFor(v); });
  };
  const Polynomial least =
      std::ranges::any_of(value.terms(), isIteration) ? Minimum(value, assumptions) : value;
  if (!least.IsValid() || !IsKnownNonNegative(least))
    assumptions.RequireNonNegative(least);
}

void Nest::Require(const Form &form, Assumptions &assumptions) const {
  for (const Polynomial &value : form.nonNegative)
    RequireNonNegative(value, assumptions);
  for (const Polynomial &value : form.small)
    RequireSmall(value, assumptions);
}

void Nest::RequireSmall(const Polynomial &value, Assumptions &assumptions) const {
  for (const Polynomial &most : {Maximum(value, assumptions), Maximum(-value, assumptions)}) {
    if (addressBits_ > Assumptions::SmallBits)
      assumptions.RequireSmall(most);
    else
      RequireNonNegative((int64_t{1} << (addressBits_ - 2)) - most, assumptions);
  }
}

bool Nest::IsKnownNonNegative(const Polynomial &invariant) const {
  constexpr unsigned WideBits = 128;
  APInt least(WideBits, invariant.ConstantTerm(), true);
  for (const auto &[monomial, coefficient] : invariant.terms()) {
    if (monomial.IsOne())
      continue;
    const Monomial::Factors factors = monomial.factors();
    const InvariantSymbol &symbol = *SymbolFor(factors[0]);
    if (factors.size() > 1 || !symbol.IsInteger())
      return false;
    // What is known only inside the nest may rest on a guard.
    if (Contains(*symbol.value))
      return false;
    const IntegerFacts facts = IntegerFacts::Of(*symbol.value);
    const APInt worst =
        symbol.kind == InvariantSymbol::Kind::Signed
            ? (coefficient > 0 ? facts.SignedMin() : facts.SignedMax()).sext(WideBits)
            : (coefficient > 0 ? facts.UnsignedMin() : facts.UnsignedMax()).zext(WideBits);
    least += worst * APInt(WideBits, coefficient, true);
  }
  return invariant.IsValid() && least.isNonNegative();
}

} // namespace jlm::transforms
