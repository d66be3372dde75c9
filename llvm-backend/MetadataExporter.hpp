#pragma once

#include "jlm/llvm/ir/Metadata.hpp"
#include "llvm-backend/Vocabulary.hpp"

#include <llvm/IR/Metadata.h>

namespace jlm::backend {

/// Lowers the metadata that the graph owns.
class MetadataExporter {
public:
  explicit MetadataExporter(ir::LLVMContext &context) : context_(context) {}

  /// LLVM's kind and node for an entry of a node's metadata. The node is null if the entry belongs
  /// on no instruction.
  std::pair<unsigned, ir::MDNode *> Lower(const rvsdg::Metadata::value_type &entry);
  /// The node for the back edges of a theta, which is one of its own; or null.
  ir::MDNode *HintsOf(const Node &theta);
  /// A new such node.
  ir::MDNode *MakeLoop(const LoopHints &loop) const;

private:
  std::pair<unsigned, ir::MDNode *> Make(MetadataKind kind, Handle data);
  ir::MDNode *NodeOf(const AliasScope &scope);
  ir::MDNode *ListOf(const std::vector<const AliasScope *> &scopes);

  ir::LLVMContext &context_;
  ir::DenseMap<Handle, std::pair<unsigned, ir::MDNode *>> entries_;
  ir::DenseMap<const AliasScope *, ir::MDNode *> scopes_;
  ir::DenseMap<const Node *, ir::MDNode *> loops_;
};

} // namespace jlm::backend
