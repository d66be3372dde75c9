#pragma once

#include "llvm-frontend/LlvmSource.hpp"
#include "llvm-frontend/MetadataImporter.hpp"
#include "llvm-frontend/Promotion.hpp"
#include "llvm-frontend/Replaceability.hpp"

namespace jlm::frontend {

/// The symbol for a global, but for its name, its type, its attributes and its references.
Symbol SymbolFor(const ir::GlobalValue &global, const Replaceability &replaceability);

/// Visits the globals that a constant names, however deep. Other values name none.
void ForEachGlobalIn(const ir::Value &value, ir::function_ref<void(const ir::GlobalValue &)> visit);

/// What the conversions of all of a module's definitions share: its symbols, types and constants.
class ModuleContext {
public:
  /// Gives the graph a symbol for each of the module's globals.
  ModuleContext(ir::Module &source, llvm::Module &graph);

  llvm::Module &graph() const { return graph_; }
  const Type &TypeOf(ir::Type *type) const { return source_->ImportType(type); }
  const Type &TypeOf(const ir::Value &value) const { return TypeOf(value.getType()); }
  Symbol &SymbolOf(const ir::GlobalValue &global) const { return *symbols_.lookup(&global); }

  const Attributes *AttributesOf(ir::AttributeList list) const {
    return source_->attributes().Import(list);
  }
  rvsdg::Annotations AnnotationsOf(const ir::Instruction &instruction) {
    return metadata_.Import(instruction);
  }

  const MetadataImporter &metadata() const { return metadata_; }

  /// Finds what each alias is sure to stand for.
  void ResolveAliases(const ir::Module &source) const;
  /// Adds the symbols that a constant names.
  void CollectSymbols(const ir::Value &value, std::vector<Symbol *> &symbols) const;
  /// For a function whose body is not in the graph.
  void KeepAliveWhatItNames(const ir::Function &function) const;

  /// The operation of each constant without operands that has been met.
  ir::DenseMap<const ir::Value *, const rvsdg::SimpleOperation *> constants;
  PromotionHandler onPromotion;

private:
  void AddSymbol(const ir::GlobalValue &global, const Replaceability &replaceability);
  std::string NameFor(const ir::GlobalValue &global);
  void AddFixedReferences(const ir::GlobalValue &global) const;
  void LinkComdats(const ir::Module &source) const;

  llvm::Module &graph_;
  LlvmSource *source_;
  MetadataImporter metadata_;
  ir::DenseMap<const ir::GlobalValue *, Symbol *> symbols_;
  size_t numUnnamed_ = 0;
};

} // namespace jlm::frontend
