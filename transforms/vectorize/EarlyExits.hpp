#pragma once

#include "transforms/vectorize/AccessGroups.hpp"

namespace jlm::transforms::vectors {

/// What it takes to test a loop's early exits for all lanes at once, before any of them has an
/// effect. Lanes after an exit then compute and load what the program never would.
class EarlyExits {
public:
  /// Nothing if that could trap.
  static std::optional<EarlyExits> Of(const LoopBody &body, const AccessGroups &groups,
                                      const Target &target, std::string &whyNot);

  /// Whether the access is a load that is made before the test.
  bool IsEarly(const NestAccess &access) const { return ::llvm::is_contained(early_, &access); }
  /// The early loads that may leave their objects, a group's lowest for all of it. They read
  /// memory without gaps, and must stay in the pages where the scalar loop has been.
  std::span<const NestAccess *const> overreading() const { return overreading_; }
  /// The stores that early loads overtake, each with the load.
  std::span<const AccessPair> reordered() const { return reordered_; }

private:
  /// False if it could trap.
  bool Add(const NestAccess &load, const AccessGroups &groups, const Target &target);

  std::vector<const NestAccess *> early_;
  std::vector<const NestAccess *> overreading_;
  std::vector<AccessPair> reordered_;
};

} // namespace jlm::transforms::vectors
