#pragma once

/// \file
/// What a node does. Derive a new operation from `Declared`.

#include "rvsdg/Annotations.hpp"
#include "rvsdg/Type.hpp"

#include <optional>
#include <span>

namespace jlm::rvsdg {

class Graph;

/// What a node does. A graph interns its operations, so there `&a == &b` decides equality.
class Operation : public Classified {
public:
  Operation() = default;
  Operation(const Operation &other) : Classified(other) {}
  Operation &operator=(const Operation &) = delete;
  ~Operation() override = default;

  /// Whether the two compute the same from the same operands.
  virtual bool operator==(const Operation &other) const = 0;
  bool operator!=(const Operation &other) const { return !(*this == other); }
  /// Its name in dumps and messages.
  virtual std::string debug_string() const = 0;
  virtual std::unique_ptr<Operation> copy() const = 0;
  /// Equal operations must have equal hashes.
  virtual size_t Hash() const { return 0; }

  /// Tells apart the members of a family that share a class, such as add and mul, so that the
  /// rewriter offers a node only to the rules that can match it.
  virtual uint32_t variant() const { return 0; }
  /// A node's flags as words, each with a space before it.
  virtual std::string DescribeFlags(Flags /*flags*/) const { return {}; }
  /// \cond internal
  /// What each of the states that it gives stands for, if it says so. Dumps show that in braces
  /// after the type of such a state, and of those that continue it.
  virtual std::span<const std::string> StateNames() const { return {}; }
  /// \endcond

private:
  friend class Graph;
  const Graph *internedBy_ = nullptr;
};

/// An operation with a fixed signature and no regions.
class SimpleOperation : public Operation {
public:
  SimpleOperation(Types operands, Types results);

  size_t narguments() const { return operands_.size(); }
  size_t nresults() const { return results_.size(); }
  const TypePtr &argument(size_t index) const { return operands_.at(index); }
  const TypePtr &result(size_t index) const { return results_.at(index); }

  /// It continues no state, so two nodes with equal operands are interchangeable.
  bool IsPure() const { return isPure_; }
  /// Such a node is made again in each region that needs it, rather than routed there.
  bool IsConstant() const { return isPure_ && operands_.empty() && results_.size() == 1; }
  /// For a constant of a predicate type, the value that selectors see.
  virtual std::optional<uint64_t> PredicateValue() const { return std::nullopt; }

  size_t Hash() const override { return MixHash(HashOf(operands_), HashOf(results_)); }

protected:
  bool HasSignatureOf(const SimpleOperation &other) const {
    return operands_ == other.operands_ && results_ == other.results_;
  }

private:
  Types operands_;
  Types results_;
  bool isPure_ = true;
};

/// Gives an operation its equality, hash and copy. Two are equal if their signatures are, and
/// `Derived::Key()`, a tuple of whatever else sets them apart. Its elements need `==`, and
/// `std::hash` or `hash_value`; or are ranges or tuples of such.
template <class Derived, class Base = SimpleOperation>
class Declared : public Base {
public:
  bool operator==(const Operation &other) const final {
    if (typeid(other) != typeid(Derived))
      return false;
    const auto &peer = static_cast<const Derived &>(other);
    if constexpr (std::is_base_of_v<SimpleOperation, Base>) {
      if (!this->HasSignatureOf(peer))
        return false;
    }
    return self().Key() == peer.Key();
  }
  size_t Hash() const final { return MixHash(Base::Hash(), HashOf(self().Key())); }
  std::unique_ptr<Operation> copy() const final { return std::make_unique<Derived>(self()); }

  static std::tuple<> Key() { return {}; }

protected:
  using Base::Base;

private:
  const Derived &self() const { return static_cast<const Derived &>(*this); }
};

} // namespace jlm::rvsdg
