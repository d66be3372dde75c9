#pragma once

#include "transforms/vectorize/AccessGroups.hpp"

#include <llvm/ADT/MapVector.h>

namespace jlm::transforms::vectors {

/// Values, one for each field of a record, that are all computed in the same way, each from the
/// same field of other records and from invariants of its own. The records then need not be taken
/// apart: what computes field 0 works on them as on a plain array.
struct FlatRecords {
  static std::optional<FlatRecords> Of(const LoopBody &body, const AccessGroups &groups,
                                       const Outputs &fields);

  /// The records that are read.
  std::vector<const AccessGroup *> loads;
  /// For each value that field 0 needs, those that stand in its place for all fields.
  ::llvm::MapVector<Output *, Outputs> counterparts;
};

} // namespace jlm::transforms::vectors
