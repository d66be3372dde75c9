#pragma once

#include "jlm/llvm/ir/Attributes.hpp"
#include "llvm-backend/MetadataExporter.hpp"
#include "llvm-backend/Vocabulary.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace jlm::backend {

/// Lowers what belongs to no one function: types, symbols and constants.
class ModuleExporter {
public:
  ModuleExporter(const llvm::Module &graph, ir::Module &target)
      : graph_(graph), target_(target), globals_(graph.symbols().size()),
        metadata_(target.getContext()) {}

  ir::Module &target() const { return target_; }
  ir::LLVMContext &context() const { return target_.getContext(); }

  MetadataExporter &metadata() { return metadata_; }

  ir::Type *TypeOf(const Type &type);
  ir::AttributeList AttributesOf(const Attributes *attributes);
  /// Declares the symbol if it did not come from the module, or has another signature by now.
  ir::GlobalValue &GlobalOf(const Symbol &symbol);

  /// The value of an operation without operands.
  ir::Value *ValueOf(const rvsdg::SimpleOperation &constant);
  /// A constant, an aggregate of constants or an offset from one. Throws for anything else.
  ir::Constant *ConstantOf(Output &value);

  /// Erases the functions that `GlobalOf` has replaced. No handle may be read after this.
  void EraseReplacedFunctions();

private:
  ir::AttributeSet MakeSet(const AttributeSet &set);
  ir::Function &WithSignature(ir::Function &old, ir::FunctionType *type);
  ir::Type *MakeType(const Type &type);
  std::vector<ir::Type *> TypesOf(const Types &types);
  ir::Value *MakeValue(const rvsdg::SimpleOperation &constant);

  const llvm::Module &graph_;
  ir::Module &target_;
  std::vector<ir::GlobalValue *> globals_;
  MetadataExporter metadata_;
  std::vector<std::pair<ir::Function *, ir::Function *>> replacements_;
  ir::DenseMap<const Attributes *, ir::AttributeList> attributes_;
  ir::DenseMap<const Type *, ir::Type *> types_;
  ir::DenseMap<const rvsdg::Operation *, ir::Value *> constants_;
};

} // namespace jlm::backend
