#pragma once

#include "transforms/nests/Dependences.hpp"
#include "transforms/vectorize/CarriedValues.hpp"

namespace jlm::transforms::vectors {

/// Accesses to fields of consecutive records, which one wide access can do together. Loads are done
/// at the first of them, and stores at the last.
struct AccessGroup {
  /// In the order in which they run.
  std::vector<const NestAccess *> members;
  /// The one with the lowest address, which is field 0.
  const NestAccess *lowest;
  /// The number of fields in a record.
  uint32_t factor;

  uint32_t FieldOf(const NestAccess &member) const;
  /// Rising, and each once.
  std::vector<uint32_t> Fields() const;
};

/// Which accesses of a loop are done together, later, or without their masks.
class AccessGroups {
public:
  /// Without `interleaves` there are no groups.
  AccessGroups(const LoopBody &body, const CarriedValues &carried, bool interleaves);

  bool empty() const { return groups_.empty(); }
  /// Null if it is in none.
  const AccessGroup *GroupOf(const NestAccess &access) const;
  /// False if all lanes may make the access.
  bool NeedsMask(const NestAccess &access) const;
  /// Whether all that it would read up to the loop's count is part of one known object.
  bool StaysWithinObject(const NestAccess &load) const;
  /// A group loads bytes past its last field. They exist only if another iteration follows.
  bool ReadsAhead() const;
  /// The pairs that will not run in their original order.
  std::span<const AccessPair> reordered() const { return reordered_; }

private:
  /// Makes groups of those candidates that belong with the first, and takes them off the list.
  void Group(std::vector<const NestAccess *> &candidates);
  /// Whether a store that may change what `later` loads is done between the two.
  bool IsWrittenBetween(const NestAccess &first, const NestAccess &later) const;
  /// Notes that the store moves past those accesses.
  void Delay(const NestAccess &store, std::span<const NestAccess> passed);
  /// Whether every way through the region accesses the bytes that the load reads.
  bool IsAlwaysTouched(const NestAccess &load, const Region &region) const;

  const Nest &nest_;
  std::vector<AccessGroup> groups_;
  std::vector<AccessPair> reordered_;
};

/// The bytes between the addresses in neighbouring lanes, if that is a constant.
std::optional<int64_t> ConstantStride(const NestAccess &access);
/// How many bytes after `from` the access is in the same iteration, if that is a constant.
std::optional<int64_t> Distance(const NestAccess &from, const NestAccess &access);

} // namespace jlm::transforms::vectors
