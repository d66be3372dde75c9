#pragma once

#include "llvm-backend/Vocabulary.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace jlm::backend {

/// Lowers what belongs to no one function: types, symbols and constants.
class ModuleExporter {
public:
  ModuleExporter(const llvm::Module &graph, ir::Module &target)
      : graph_(graph), target_(target), globals_(graph.symbols().size()) {}

  ir::Module &target() const { return target_; }
  ir::LLVMContext &context() const { return target_.getContext(); }

  ir::Type *TypeOf(const Type &type);
  /// Declares the symbol if it did not come from the module.
  ir::GlobalValue &GlobalOf(const Symbol &symbol);

  /// The value of an operation without operands.
  ir::Value *ValueOf(const rvsdg::SimpleOperation &constant);
  /// A constant, an aggregate of constants or an offset from one. Throws for anything else.
  ir::Constant *ConstantOf(Output &value);

private:
  ir::Type *MakeType(const Type &type);
  std::vector<ir::Type *> TypesOf(const Types &types);
  ir::Value *MakeValue(const rvsdg::SimpleOperation &constant);

  const llvm::Module &graph_;
  ir::Module &target_;
  std::vector<ir::GlobalValue *> globals_;
  ir::DenseMap<const Type *, ir::Type *> types_;
  ir::DenseMap<const rvsdg::Operation *, ir::Value *> constants_;
};

} // namespace jlm::backend
