#pragma once

#include "transforms/nests/Dependences.hpp"
#include "transforms/reorder/Buffers.hpp"

#include <llvm/ADT/DenseSet.h>

namespace jlm::transforms {

using StatementId = size_t;
using TemporaryId = size_t;
/// Loops around one place, with a bit for each depth.
using DepthSet = uint32_t;

constexpr DepthSet FirstDepths(size_t count) {
  return (DepthSet{1} << count) - 1;
}

constexpr bool Has(DepthSet depths, size_t depth) {
  return (depths >> depth & 1U) != 0;
}

/// A variable through which statements hand on a value.
struct Temporary {
  const Type *type;
  /// Each iteration of the first so many loops has a value of its own.
  size_t depth;
  /// Those that read or write it, in order.
  std::vector<StatementId> statements = {};
  /// Those of them that write it.
  std::vector<StatementId> writers = {};
  /// A store that comes after all its uses, to a place that nothing else touches; or null. The
  /// temporary can wait there.
  const NestAccess *home = nullptr;
};

/// A pure node, or a gamma, that a statement computes.
struct Computation {
  Node *node;
  DepthSet variesIn;
};

/// The least that is moved as a whole. It computes its operands anew, from temporaries, iteration
/// numbers and the memory that no store of the nest touches.
struct Statement {
  /// The innermost loop around it.
  std::optional<LoopId> loop;
  /// The iterations in which it runs.
  Constraints domain;
  /// A store, a load that depends on one or is depended on, a gamma with accesses, an opaque loop,
  /// a call that sets `errno`, or a freeze. Its results go to temporaries. Null if the statement
  /// only assigns `value` to `target`.
  Node *node = nullptr;
  Output *value = nullptr;
  TemporaryId target = 0;
  /// It adds to its target, or combines with it in another way for which no order matters.
  bool isReduction = false;

  std::vector<const NestAccess *> accesses = {};
  std::vector<Computation> computations = {};
  /// About how many cycles its result comes after the temporaries that it reads.
  unsigned latency = 0;
};

/// One statement must stay before another, in the iterations that stand so to each other.
struct Precedence {
  enum class Kind : uint8_t { Memory, Value, Errno };

  Kind kind;
  StatementId source;
  StatementId sink;
  Distances distances;
  /// Null unless it is through memory.
  const Dependence *dependence = nullptr;
};

/// A nest, taken apart into statements.
struct Statements {
  static std::optional<Statements> Of(const Nest &nest, const Dependences &dependences,
                                      std::string_view &whyNot);

  /// The loops in which the polynomial changes.
  DepthSet DepthsOf(const Polynomial &value) const;
  /// The loops around a statement, from the outermost.
  std::span<const LoopId> PathOf(StatementId id) const {
    return all[id].loop ? std::span<const LoopId>(nest.loops()[*all[id].loop].path)
                        : std::span<const LoopId>();
  }
  /// Whether the access is the source or the sink of a dependence.
  bool IsDependent(const NestAccess &access) const { return dependent.contains(&access); }
  std::optional<TemporaryId> TemporaryOf(const Output &value) const {
    const auto found = temporaryOf.find(&value);
    return found == temporaryOf.end() ? std::nullopt : std::optional(found->second);
  }

  const Nest &nest;
  const Dependences &dependences;
  /// Under which they do what the nest does.
  Assumptions assumptions;
  BufferHome bufferHome = BufferHome::None;
  /// In the order of the source.
  std::vector<Statement> all = {};
  std::vector<Temporary> temporaries = {};
  std::vector<Precedence> precedences = {};
  ::llvm::DenseMap<const Output *, TemporaryId> temporaryOf{};
  ::llvm::DenseSet<const NestAccess *> dependent{};
};

} // namespace jlm::transforms
