#pragma once

#include "transforms/nests/Assumptions.hpp"
#include "transforms/nests/Inequalities.hpp"
#include "transforms/nests/NestScope.hpp"

namespace jlm::transforms {

constexpr size_t MaxNestDepth = 6;

struct NestAccess;

/// An integer or an address, as a function of the iteration numbers. No term has two of those.
struct AffineValue {
  /// The pointer that an address is relative to; null for an integer. It is invariant, unless
  /// there is a `row`.
  Output *base = nullptr;
  /// Modulo the size of the value's type. For an address, in bytes.
  Polynomial offset;
  /// What that rests on, such as that a narrow index does not wrap.
  Assumptions assumptions = {};
  /// The load that takes `base` from a table of row pointers, or null. Its own base is invariant.
  const NestAccess *row = nullptr;

  /// The invariant pointer that stands for the array: `base`, or that of the table.
  Output *Array() const;
};

struct NestLoop {
  rvsdg::ThetaNode *theta;
  /// The loops around it, from the outermost, and then itself.
  ::llvm::SmallVector<LoopId, 4> path;
  /// The number of its last iteration, which may depend on outer ones. Only a root may have none.
  std::optional<Polynomial> repeats = std::nullopt;
  /// What `repeats` rests on.
  Assumptions assumptions = {};
  bool isInnermost = true;
  /// It runs all iterations from 0 to `repeats`, and at least one. Otherwise it runs those that
  /// `Nest::DomainOf` leaves.
  bool isWhole = true;
  /// What a counter that goes by 1 is in iteration 0, with the sign that makes it go up.
  Polynomial origin = 0;

  /// 0 for a root.
  size_t depth() const { return path.size() - 1; }
};

/// A plain load or store.
struct NestAccess : AffineValue {
  Node *node;
  /// The innermost loop around it.
  LoopId loop;
  uint64_t size;
  bool isStore;
  /// It stands in a gamma that is not a guard, or in an opaque loop.
  bool isConditional;

  bool IsAffine() const { return base != nullptr; }
  /// The bytes by which the address moves from one iteration of a loop to the next.
  std::optional<Polynomial> StrideIn(LoopId id) const {
    return IsAffine() ? std::optional(offset.CoefficientOf(IterationOf(id))) : std::nullopt;
  }
};

/// A description of nested thetas whose only effects are plain loads and stores: how often each
/// loop runs, and what each access touches. It holds whenever its `assumptions` and guards do, and
/// until the graph changes. Making one changes nothing.
class Nest : public NestScope {
public:
  /// Nothing if it has any other effect, or an inner loop that cannot be counted.
  static std::optional<Nest> Of(rvsdg::ThetaNode &root, std::string_view &whyNot);
  /// For loops of one region, of which each takes nothing from the one before but its states. These
  /// may also call the C library's mathematical functions, which set `errno`, have inner loops that
  /// are not whole, and go through tables of row pointers.
  ///
  /// From `opaqueDepth` on, a loop without stores is not one of the nest's. It need not be counted,
  /// and is a computation like a gamma.
  static std::optional<Nest> Of(std::vector<rvsdg::ThetaNode *> roots, std::string_view &whyNot,
                                size_t opaqueDepth = SIZE_MAX);
  /// Like the first, but the root may have several exits, or never end. This describes only the
  /// iterations after which the loop repeats, so a copy of the root must run the last.
  static std::optional<Nest> OfRepeating(rvsdg::ThetaNode &root, std::string_view &whyNot);

  /// By `LoopId`: each before the loops in it, and otherwise in the order in which they run.
  std::span<const NestLoop> loops() const { return loops_; }
  /// In an order in which they may run: that of `TopDown`.
  std::span<const NestAccess> accesses() const { return accesses_; }
  /// No access touches `errno`.
  std::span<Node *const> math_calls() const { return mathCalls_; }
  uint32_t address_bits() const { return addressBits_; }
  /// What the inner loops' counts and the affine addresses rest on.
  const Assumptions &assumptions() const { return assumptions_; }

  /// The one of `repeat_arms` that the root's count is about, or null. The others may end it
  /// sooner.
  const Region *counted_arm() const { return countedArm_; }
  /// Makes the addresses hold only where the symbol has that value. The caller must test for that.
  void Substitute(Indeterminate symbol, int64_t value);

  std::optional<LoopId> IdOf(const Node *theta) const override;
  Polynomial RepeatsOf(LoopId loop) const override {
    return loops_[loop].isWhole ? LastOf(loop) : Polynomial::Invalid();
  }
  bool MayAssume() const override { return true; }
  const Form *StartOf(const rvsdg::LoopValue &value, LoopId loop) const override;
  bool IsRowPointer(const Output &pointer) const override;
  /// The iterations in which a region runs, apart from the gammas that are no guards.
  Constraints DomainOf(const Region &inner) const;
  /// Null unless the node is an access.
  const NestAccess *AccessOf(const Node &node) const;
  /// For a theta's argument or output that grows by an invariant step; otherwise null.
  const AffineValue *InductionOf(const Output &value) const;

  /// False if neither is a store, or if the two are known never to touch the same byte. Also false
  /// for an invariant load, which must therefore be done before the nest.
  bool MayAlias(const NestAccess &a, const NestAccess &b) const;

  /// The value in the first iteration of every loop.
  Polynomial AtStart(Polynomial value) const;
  /// An invariant bound over all iterations, which holds under what this adds to `assumptions`.
  /// With a `domain`, some iteration of that then has this value.
  Polynomial Maximum(Polynomial value, Assumptions &assumptions, Constraints domain = {}) const;
  Polynomial Minimum(const Polynomial &value, Assumptions &assumptions,
                     Constraints domain = {}) const {
    return -Maximum(-value, assumptions, std::move(domain));
  }
  /// Adds what makes the value non-negative in all iterations, unless that is known.
  void RequireNonNegative(const Polynomial &value, Assumptions &assumptions) const;
  /// Turns what the form needs in each iteration into conditions on invariants.
  void Require(const Form &form, Assumptions &assumptions) const;
  /// Adds what keeps the value far from overflow, in the width of an address, in all iterations.
  void RequireSmall(const Polynomial &value, Assumptions &assumptions) const;

private:
  friend class NestReader;
  friend class BoundsReader;

  Nest(std::vector<rvsdg::ThetaNode *> roots, bool isGeneral) : isGeneral_(isGeneral) {
    roots_ = std::move(roots);
  }
  Polynomial LastOf(LoopId loop) const {
    return loops_[loop].repeats.value_or(Polynomial::Invalid());
  }
  bool IsKnownNonNegative(const Polynomial &invariant) const;

  /// It may hold all that the second `Of` names.
  bool isGeneral_;
  uint32_t addressBits_ = 0;
  std::vector<NestLoop> loops_;
  /// What a loop's body or a guard's arm adds to the domain around it, beside `0 <= i <= repeats`.
  ::llvm::DenseMap<const Region *, Constraints> limits_;
  /// For the loops that start at a maximum or a minimum: the counter, and its value in iteration 0.
  std::map<LoopId, std::pair<const Output *, Form>> starts_;
  std::vector<NestAccess> accesses_;
  std::vector<Node *> mathCalls_;
  ::llvm::DenseMap<const Output *, AffineValue> inductions_;
  Assumptions assumptions_;
  bool keepsRoot_ = false;
  const Region *countedArm_ = nullptr;
};

} // namespace jlm::transforms
