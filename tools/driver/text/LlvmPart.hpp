#pragma once

#include "llvm-backend/ModuleExporter.hpp"
#include "llvm-frontend/Import.hpp"
#include "llvm-frontend/ModuleContext.hpp"
#include "tools/driver/text/Words.hpp"

#include <llvm/AsmParser/SlotMapping.h>

namespace jlm::driver::text {

/// LLVM's part of a text that is being read, as the graph's part refers to it.
class LlvmPart {
public:
  /// Throws if the module is not valid.
  LlvmPart(ir::Module &module, const ir::SlotMapping &slots);

  ir::Module &module() const { return module_; }
  frontend::ModuleContext &context() const { return importer_.context(); }
  Module &graph() const { return context().graph(); }
  /// Converts the definitions that the graph's part has not replaced, and links the graph.
  frontend::ImportedModule Finish() { return importer_.Finish({}); }

  /// LLVM's type for one of the graph's.
  ir::Type *Export(const Type &type) { return exporter_.TypeOf(type); }
  void CheckAttributes(const Attributes *attributes, const FunctionType &signature);
  ir::SyncScope::ID SyncScopeNamed(const std::string &name) const;

  /// Takes `%name`.
  const Type &ReadNamedType(Scanner &tokens);
  /// Takes `target(...)`.
  const Type &ReadTargetType(Scanner &tokens);
  /// Takes a number.
  const Attributes *ReadAttributes(Scanner &tokens);
  /// Takes `!12` or `!DIExpression(...)`.
  ir::MDNode &ReadNode(Scanner &tokens);
  /// The same for a node that must be of that class, which `what` names.
  template <class NodeClass>
  NodeClass &Read(Scanner &tokens, std::string_view what) {
    const Scanner start = tokens;
    auto *node = dyn_cast<NodeClass>(&ReadNode(tokens));
    if (!node)
      start.FailExpecting(what);
    return *node;
  }
  /// Takes a tuple with one operand, and gives that.
  ir::Metadata &ReadWrapped(Scanner &tokens);
  /// The same for one that holds a constant.
  ir::Constant &ReadConstant(Scanner &tokens);

private:
  ir::Module &module_;
  const ir::SlotMapping &slots_;
  /// They leave the module before it gets its symbols.
  ir::StringMap<ir::AttributeList> attributes_;
  frontend::Importer importer_;
  backend::ModuleExporter exporter_{graph(), module_};
  ir::DenseMap<uint64_t, ir::MDNode *> nodes_;
  ir::StringMap<ir::MDNode *> expressions_;
  ir::StringMap<const Type *> targetTypes_;
};

} // namespace jlm::driver::text
