#pragma once

#include "jlm/llvm/ir/Attributes.hpp"
#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/Attributes.h>

namespace jlm::frontend {

class LlvmSource;

/// Turns LLVM's attribute lists into the graph's.
class AttributeImporter {
public:
  AttributeImporter(llvm::Module &graph, LlvmSource &source, ir::LLVMContext &context)
      : graph_(graph), source_(source), context_(context) {}

  const Attributes *Import(ir::AttributeList list);
  const AttributeSet &Import(ir::AttributeSet set);

private:
  /// False if the graph has no data for it.
  bool Understand(ir::Attribute attribute, AttributeSet &set) const;

  llvm::Module &graph_;
  LlvmSource &source_;
  ir::LLVMContext &context_;
  ir::DenseMap<ir::AttributeList, const Attributes *> lists_;
  std::unordered_map<Handle, AttributeSet> sets_;
};

} // namespace jlm::frontend
