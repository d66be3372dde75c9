#pragma once

#include "tools/driver/text/TypeReader.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>

namespace jlm::driver::text {

/// Finds and makes the symbols that a text names. One that neither LLVM's part nor a `symbol` line
/// describes gets its type from its definition, or from the first call to it.
class SymbolReader {
public:
  SymbolReader(LlvmPart &part, TypeReader &types) : part_(part), types_(types) {}

  /// Takes what follows the word `symbol`.
  void ReadDescription(Scanner &line);
  /// For a token such as `@f`, which may come before the definition.
  Symbol &Named(std::string_view reference);
  void Define(std::string_view reference, const TypePtr &type, rvsdg::DefinitionNode &definition);
  /// Tells how a symbol is called.
  void NoteCall(Symbol &callee, const TypePtr &type);

  /// Makes the symbols that are imported, and that no line has named otherwise.
  void AddImports();
  /// Checks that each name is defined or imported, and applies the exports.
  void Finish();

private:
  /// A symbol that LLVM's part does not have.
  struct Own {
    /// Its first mention, unless it is only imported.
    std::string_view reference;
    bool hasType = false;
    /// By an import or a `symbol` line.
    bool isDeclared = false;
  };

  Symbol &Add(std::string name, std::string_view reference);
  void SetType(Symbol &symbol, const TypePtr &type);
  bool TakeProperty(Scanner &details, Symbol &symbol);
  void CheckSignature(const Symbol &intrinsic, std::string_view reference) const;

  LlvmPart &part_;
  TypeReader &types_;
  ir::MapVector<Symbol *, Own> own_;
  ir::StringMap<Symbol *> bySpelling_;
  /// In the order of their lines.
  ir::SetVector<Symbol *> added_;
  std::vector<ir::GlobalValue *> unnamed_;
  bool hasUses_ = false;
};

} // namespace jlm::driver::text
