#pragma once

// The marks of the points-to analysis and the activations of `restrict`, as text.

#include "jlm/llvm/ir/MemoryMarks.hpp"
#include "jlm/llvm/ir/Restrict.hpp"
#include "rvsdg/dump/TextDetails.hpp"
#include "tools/driver/text/Words.hpp"

#include <llvm/ADT/MapVector.h>

namespace jlm::driver::text {

/// Such as " at 8 every 24 size 8". Empty for a whole object.
std::string Spelled(const ByteRange &bytes);

class MarkWriter {
public:
  void AddDetails(const Node &node, rvsdg::DetailList &details);
  /// The lines for the objects and the sets that those have named.
  std::string Declarations() const;

private:
  size_t NumberOf(const MemorySet *set) {
    return sets_.try_emplace(set, sets_.size()).first->second;
  }

  ir::MapVector<const MemorySet *, size_t> sets_;
  ir::DenseMap<std::pair<const rvsdg::Arena *, uint32_t>, size_t> activations_;
};

class MarkReader {
public:
  explicit MarkReader(Module &graph) : graph_(graph) {}

  /// Takes the line of an object or a set, if this is one.
  bool ReadDeclaration(Scanner &line);
  /// Takes such a detail, if one comes, and gives the entry for the node's metadata.
  std::optional<rvsdg::Metadata::value_type> TakeDetail(const Node &node, Scanner &details);

private:
  void ReadObject(Scanner &line);
  void ReadSet(Scanner &line);
  Activations ReadActivations(const Node &node, Scanner &details);

  Module &graph_;
  ir::DenseMap<uint64_t, const MemoryObject *> objects_;
  ir::DenseMap<uint64_t, const MemorySet *> sets_;
  ir::DenseMap<std::pair<const rvsdg::Arena *, uint64_t>, uint32_t> activations_;
};

} // namespace jlm::driver::text
