#pragma once

#include "tools/check/solver/Behaviour.hpp"

#include <llvm/ADT/SmallBitVector.h>

namespace jlm::solver {

/// The effects that something waits for, by their numbers.
using Ancestors = ::llvm::SmallBitVector;

/// The effects of one side, in one order that the edges allow. If two that no edges order touch the
/// same byte, and one writes it, the behaviour counts as undefined. So where it is defined, every
/// schedule does the same.
class Memory {
public:
  explicit Memory(Behaviour &behaviour) : behaviour_(behaviour), world_(behaviour.world) {}

  // Each adds itself to `ancestors`.

  Scalars Load(const Scalar &address, const Type &type, uint64_t alignment, Ancestors &ancestors);
  void Store(const Scalar &address, const Scalars &value, const Type &type, uint64_t alignment,
             Ancestors &ancestors);
  /// The contents of a local object become undef.
  void Forget(const Scalar &address, Ancestors &ancestors);
  /// A call that the world sees, and that may not return. Both sides know it by that name.
  void Observe(const std::string &name, const Scalars &arguments, Ancestors &ancestors);

  /// Whether all calls among them have returned.
  Truth GetsPast(const Ancestors &ancestors) const;
  /// Whether the target makes the same calls, and leaves what may stand for this one's contents in
  /// all objects that are not local.
  Truth IsRefinedBy(const Memory &target) const;

private:
  struct Effect {
    enum class Kind : uint8_t { Load, Store, Forget, Call };

    Kind kind;
    Truth happens;
    Scalar address;
    /// For a call, its arguments.
    Scalars bytes;
    std::string name = {};
  };

  std::vector<const Type *> BytesOf(const Type &type) const;
  void CheckAccess(const Scalar &address, size_t size, uint64_t alignment);
  /// `fresh` is the byte if it is one of a local object that nothing has written.
  Scalar Read(const Bits &object, const Bits &address, const Scalar &fresh) const;
  Truth Conflict(const Effect &a, const Effect &b) const;
  void Add(const Effect &effect, Ancestors &ancestors);
  Truth MakesCallsOf(const Memory &other) const;

  Behaviour &behaviour_;
  World &world_;
  std::vector<Effect> effects_;
};

} // namespace jlm::solver
