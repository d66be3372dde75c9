#pragma once

#include "transforms/vectorize/LaneOperation.hpp"
#include "transforms/vectorize/LoopBody.hpp"

namespace jlm::transforms::vectors {

/// A loop value takes `value` in the iterations in which all the conditions hold.
struct Update {
  std::vector<Condition> conditions;
  Output *value;
};

/// A value that goes from one iteration of the root to the next.
struct Carried {
  enum class Role : uint8_t {
    /// It grows by an invariant step.
    Induction,
    /// Each iteration computes it anew, and the next may use it.
    Recurrence,
    /// Each iteration combines it with other values, and nothing else looks at it.
    Reduction,
    /// Some iterations replace it, and only the last of them counts. It is part of a `Search`.
    Choice,
    /// It ends each iteration as a reduction or a choice does, and the next does not use it.
    Copy,
    /// One operation advances it, in an order that must be kept.
    InOrder,
  };

  size_t index;
  Output *pre;
  Output *post;
  Role role = Role::Induction;
  std::optional<Combiner> combiner = std::nullopt;
  std::vector<Update> updates = {};
};

/// Choices that are replaced in the same iterations: the last match, or an extremum with what goes
/// with it. Each lane searches its own iterations, and notes in which one it found something.
struct Search {
  /// With an extremum, that comes first. Its updates are those of all.
  std::vector<const Carried *> members;
  /// For an extremum: a candidate replaces it if `candidate relation extremum` holds.
  std::optional<Relation> relation = std::nullopt;
  /// Equal extrema cannot be told apart, so it does not matter where one was found.
  bool ignoresPosition = false;
};

/// What the root's loop values are for.
class CarriedValues {
public:
  /// Null if some value needs the iterations to run one after the other.
  static std::unique_ptr<CarriedValues> Of(const LoopBody &body, std::string &whyNot);
  explicit CarriedValues(const LoopBody &body) : body_(body) {}

  /// Those for which `LoopBody::IsCarried` holds.
  std::span<const Carried> all() const { return all_; }
  std::span<const Search> searches() const { return searches_; }
  /// The reduction or choice that ends each iteration as this value, or null.
  const Carried *EndingAs(const Output &value) const;
  /// Whether the store writes such a value to one place, so that it must wait until after the loop.
  bool IsSunk(const NestAccess &store) const;
  /// The flags of the value's node that hold for vectors.
  Flags FlagsFor(const Output &value) const;

private:
  /// False unless it can be told on its own.
  bool Classify(Carried &value);
  /// Whether nothing sees the dependent values but the members, once an iteration has ended.
  bool IsPrivate(const ValueSet &dependents, std::span<const Carried *const> members) const;
  bool WritesOnePlace(const NestAccess &store) const;
  bool IsUsed(const Carried &value) const { return body_.values().contains(value.pre); }
  bool FindExtremum(Carried &value);

  const LoopBody &body_;
  std::vector<Carried> all_;
  std::vector<Search> searches_;
  ::llvm::DenseMap<const Output *, const Carried *> reductionsByLink_;
};

} // namespace jlm::transforms::vectors
