#pragma once

#include "jlm/llvm/analysis/points-to/Summary.hpp"
#include "jlm/llvm/ir/MemoryMarks.hpp"

namespace jlm::llvm {

/// The points-to analysis of a whole module. It is a snapshot; what is to last, it leaves on the
/// nodes as `MemoryMarks`, which every `AliasQuery` asks.
class PointsTo {
public:
  /// Only a module without marks may have some bodies left out.
  PointsTo(Module &module, PointsToMethod method,
           points_to::Bodies bodies = points_to::Bodies::All);

  /// Replaces all marks of the module.
  void Mark();
  /// The indirect calls that can run only one function, each with that function.
  std::vector<std::pair<Node *, Symbol *>> ResolvedCalls() const;
  /// The plain stores to bytes that nothing ever reads.
  std::vector<Node *> UnreadStores();

  /// A plain access that can only be to one place in a variable.
  struct FieldAccess {
    Node *node;
    const Symbol *variable;
    int64_t offset;
  };
  /// The loads of bytes that keep their initial value. `keepsValue` tells the stores that write
  /// just that.
  std::vector<FieldAccess>
  UnchangedLoads(::llvm::function_ref<bool(const FieldAccess &)> keepsValue);

private:
  using Impact = points_to::Impact;

  const MemoryObject &ObjectFor(points_to::Object object);
  /// What the summary does at least that to.
  MemorySet SetOf(const points_to::Summary &summary, Impact least);
  std::optional<FieldAccess> AsFieldAccess(const points_to::NodeEffects &effects) const;
  /// Null if nothing can be said.
  const MemoryMarks *MarksFor(const points_to::NodeEffects &effects);

  Module &module_;
  PointsToMethod method_;
  points_to::Solver solver_;
  points_to::Constraints constraints_;
  std::optional<points_to::Summaries> summaries_;
  std::vector<const MemoryObject *> objects_;
};

} // namespace jlm::llvm
