#pragma once

#include "tools/driver/text/LlvmPart.hpp"
#include "tools/driver/text/MarkText.hpp"

#include <llvm/IR/Verifier.h>

namespace jlm::driver::text {

/// Reads what a node has beside its operation.
class AnnotationReader {
public:
  explicit AnnotationReader(LlvmPart &part) : part_(part), marks_(part.graph()) {}

  MarkReader &marks() { return marks_; }

  /// Takes all of them.
  void Read(Node &node, Scanner &details);

private:
  bool Take(Node &node, Scanner &details);
  void ReadAttachment(Node &node, Scanner &details);
  void Add(const rvsdg::Metadata::value_type &entry);
  unsigned ReadKind(Scanner &details);
  bool IsWellFormed(unsigned kind, const ir::MDNode &node);

  LlvmPart &part_;
  MarkReader marks_;
  /// That of the node which is being read.
  rvsdg::Metadata metadata_;
  ir::TBAAVerifier typeTags_;
  ir::StringMap<unsigned> kinds_;
  ir::DenseMap<std::pair<unsigned, const ir::MDNode *>, rvsdg::Metadata::value_type> entries_;
};

} // namespace jlm::driver::text
