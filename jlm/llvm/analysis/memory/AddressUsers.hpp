#pragma once

// Where an address goes within its function. Every question of that kind takes this walk.

#include "jlm/llvm/ir/Vocabulary.hpp"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm {

/// Visits the users of some addresses, and of those that are computed from them. Routing, barriers
/// and address arithmetic are not shown, unless that gives a vector.
class AddressWalk {
public:
  /// In bytes from the start. Without one, an address may be anywhere in the object, or after a
  /// merge also elsewhere.
  using Offset = std::optional<int64_t>;

  /// What becomes of a select, or a port of a gamma or theta, where other addresses may join.
  enum class Merges : uint8_t { AreShown, AreFollowed };

  explicit AddressWalk(Merges merges) : merges_(merges) {}

  /// A visit may add more.
  void Add(const Output &address, Offset offset = std::nullopt);
  /// Whether `accepts` holds for all users. It stops at the first for which it does not.
  bool All(::llvm::function_ref<bool(Input &, Offset)> accepts);

  /// Is asked before each user, also before one that is not shown. To give false stops the walk.
  std::function<bool()> mayGoOn = nullptr;
  /// A user in a region for which this gives false is no user.
  std::function<bool(const Region &)> mayRun = nullptr;

private:
  /// Says whether the user only hands the address on.
  bool Follow(const Input &user, Offset offset);
  bool FollowMerge(const Input &user, Offset offset);

  Merges merges_;
  ::llvm::SmallVector<std::pair<const Output *, Offset>> pending_;
  ::llvm::SmallDenseSet<const Output *, 16> merged_;
};

/// A walk from one address that shows the merges.
bool AllAddressUsers(const Output &address, ::llvm::function_ref<bool(Input &)> accepts);

/// Whether the user does nothing with the address but read what it points to.
bool IsReadSource(const Input &user);

/// Whether it is the address that its node writes, and the node has no other effect or value.
bool IsWriteTarget(const Input &user);

} // namespace jlm::llvm
