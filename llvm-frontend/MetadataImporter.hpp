#pragma once

#include "jlm/llvm/ir/Metadata.hpp"
#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/Instruction.h>

namespace jlm::frontend {

/// Turns the metadata that passes understand into the graph's, and leaves the rest as handles.
class MetadataImporter {
public:
  explicit MetadataImporter(llvm::Module &graph) : graph_(graph) {}

  /// The location, metadata and flags of an instruction. Loop hints are left to the theta.
  rvsdg::Annotations Import(const ir::Instruction &instruction);

  using Entry = rvsdg::Metadata::value_type;
  /// One attachment, which must be valid.
  Entry Import(unsigned kind, const ir::MDNode &node) const;

private:
  template <class T>
  Entry EntryFor(T metadata) const;
  std::vector<const AliasScope *> ScopesIn(const ir::MDNode &list) const;

  llvm::Module &graph_;
  ir::DenseMap<std::pair<unsigned, const ir::MDNode *>, Entry> known_;
};

/// What an `!llvm.loop` node says.
LoopHints ImportLoopHints(const ir::MDNode &loop);

} // namespace jlm::frontend
