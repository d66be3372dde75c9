#pragma once

#include "llvm-backend/ModuleExporter.hpp"
#include "llvm-frontend/LlvmSource.hpp"
#include "tools/driver/text/Format.hpp"

#include <llvm/ADT/SetVector.h>

namespace jlm::driver::text {

/// Gathers what the graph's part of a text refers to, in a module of its own, and has LLVM print
/// that. It shares the metadata and the constants of the source module, and leaves that as it was.
class LlvmPartWriter {
public:
  /// A narrowed text shows only some functions, and has no debug info.
  LlvmPartWriter(const Module &graph, bool isNarrowed);
  LlvmPartWriter(const LlvmPartWriter &) = delete;
  LlvmPartWriter &operator=(const LlvmPartWriter &) = delete;
  ~LlvmPartWriter();

  bool IsNarrowed() const { return isNarrowed_; }
  ir::Module &module() { return part_; }
  backend::ModuleExporter &exporter() { return exporter_; }
  const Type &ImportType(ir::Type *type) { return source_.ImportType(type); }

  /// Adds a symbol of the source with all that the source says of it. A stub stands for a body or
  /// an initial value that is in the graph.
  ir::GlobalValue &Copy(const Symbol &symbol);
  /// Whether the source has no name for it.
  bool IsUnnamed(const Symbol &symbol) const {
    return unnamedGlobals_.contains(backend::FromHandle<ir::GlobalValue>(symbol.source));
  }
  /// Declares a symbol that has not been copied.
  void Mention(const Symbol &symbol);
  /// Those that were only mentioned, in that order.
  ir::ArrayRef<const Symbol *> mentioned() const { return mentioned_.getArrayRef(); }
  /// Sees to it that the named types in it are defined.
  void Mention(const Type &type);

  /// Appends `!12`. The number is filled in later.
  void WriteNode(const ir::MDNode &node, std::string &text);
  /// The same for a tuple that holds a constant or a metadata operand.
  void WriteValue(Handle value, std::string &text);
  /// The number of the declaration that spells the attributes.
  size_t NumberOf(const Attributes &attributes, const FunctionType &signature);
  /// Adds a stub for a new function that is compiled as this one is: for the same processor, and
  /// with its personality. Gives the number of its attributes.
  size_t AddStubLike(const Symbol &function, const std::string &name);

  /// Comes after all nodes have been written. It mentions what they name.
  void NumberNodes();
  /// Fills the numbers into the text, and puts `head` before it and LLVM's part after it.
  void Finish(std::string_view head, std::string &text);

private:
  ir::GlobalValue &CopyFunction(const Symbol &symbol, const ir::Function &original);
  ir::GlobalValue &CopyVariable(const Symbol &symbol, const ir::GlobalVariable &original);
  void CopyAttachments(const ir::GlobalObject &original, ir::GlobalObject &copy);
  size_t NumberOf(ir::AttributeList attributes, const FunctionType &signature);
  void MentionGlobalsIn(const ir::Value &value);

  const Module &graph_;
  frontend::LlvmSource &source_;
  bool isNarrowed_;
  /// Lists the nodes and types for LLVM's printer, and is left out of the text.
  ir::TempMDTuple holder_;
  ir::Module part_;
  backend::ModuleExporter exporter_;
  ir::SetVector<const Symbol *> mentioned_;
  ir::SetVector<ir::Metadata *> held_;
  ir::DenseSet<const Type *> types_;
  /// Where in the graph's part each node stands.
  std::vector<std::pair<size_t, const ir::MDNode *>> places_;
  ir::DenseMap<const ir::MDNode *, unsigned> numbers_;
  ir::DenseMap<ir::AttributeList, size_t> attributes_;
  /// These have a name only while they are written.
  ir::SetVector<ir::GlobalValue *> unnamedGlobals_;
  std::vector<ir::StructType *> unnamedStructs_;
};

} // namespace jlm::driver::text
