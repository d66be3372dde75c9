#pragma once

/// \file
/// Escape analysis: where the address of an object goes, within its function and in the callees.

#include "jlm/llvm/ir/Module.hpp"

namespace jlm::llvm {

/// The nodes of one function that get an address, or something that is computed from it.
struct AddressFlow {
  /// Follows the address into the callees whose bodies are sure to run.
  static AddressFlow Of(const Output &address);

  /// The loads, stores and lifetime markers that have it as their address.
  std::vector<Node *> accesses;
  /// The calls that give it to their callee, and the other nodes that use it as calls do. A call
  /// that copies the object for its callee is not among them.
  std::vector<Node *> receivers;
  /// After one of these, code that was not given the address may have it all the same.
  std::vector<Node *> captures;
  bool isReturned = false;
  /// The receivers that may end the life of the object.
  std::vector<Node *> frees = {};
};

/// \cond internal
/// Whether the value is an `IsOwnObject` with few users, none of which may keep or pass on its
/// address. That is much quicker to ask than an `AddressFlow`, and looks into no callee.
bool IsPlainlyPrivate(const Output &object);
/// \endcond

} // namespace jlm::llvm
