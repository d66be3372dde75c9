#pragma once

#include "llvm-frontend/AttributeImporter.hpp"
#include "llvm-frontend/LlvmTarget.hpp"

#include <llvm/IR/Module.h>

namespace jlm::frontend {

/// Null for a function that was added to the graph, and is no copy.
ir::Function *FunctionOf(const Symbol &symbol);

/// Answers the middle's questions from an LLVM module, and translates that module's types.
class LlvmSource final : public Source, DataLayout {
public:
  LlvmSource(ir::Module &module, llvm::Module &graph)
      : module_(module), graph_(graph), attributes_(graph, *this, module.getContext()) {}

  ir::Module &module() const { return module_; }
  AttributeImporter &attributes() { return attributes_; }
  /// The type must not be `void`.
  const Type &ImportType(ir::Type *type);

  const DataLayout &layout() const override { return *this; }
  const Target &TargetOf(const Symbol &function) override;
  Handle HandleOf(const Type &type) const override { return originals_.lookup(&type); }
  std::string TargetTriple() const override { return module_.getTargetTriple().str(); }
  Handle LocationOf(const rvsdg::Annotations &node) const override;
  std::string PlaceOf(const rvsdg::Annotations &node) const override;
  std::optional<DebugRecord> DescribePart(const DebugRecord &declaration, uint64_t offset,
                                          uint64_t size) const override;
  Handle EntryLocationOf(const Symbol &function) const override;
  std::optional<AddressSum> SumOf(Handle constant) const override;
  void DeclareCopy(Symbol &copy, const Symbol &original) const override;
  void DeclarePart(Symbol &part, const Symbol &original) override;
  std::string NameInProfile(uint64_t hash) override;
  bool AreCompatible(const Symbol &caller, const Symbol &callee, bool isRequired) override;
  std::unique_ptr<InlinedScope> BeginInlining(Symbol &caller, const Symbol &callee,
                                              Handle callLocation) override;

private:
  /// The caller holds `contextMutex_`.
  LlvmTargets &targets();
  /// The function in the source; for one that was built by hand, a stand-in for the module's
  /// processor.
  ir::Function &AttributeHolderOf(const Symbol &function);
  TypePtr MakeType(ir::Type *type);
  Types ImportTypes(ir::ArrayRef<ir::Type *> types);

  bool IsBigEndian() const override { return module_.getDataLayout().isBigEndian(); }
  uint32_t PointerBits(uint32_t addressSpace) const override {
    return module_.getDataLayout().getPointerSizeInBits(addressSpace);
  }
  uint32_t IndexBits(uint32_t addressSpace) const override {
    return module_.getDataLayout().getIndexSizeInBits(addressSpace);
  }
  uint32_t StackAddressSpace() const override {
    return module_.getDataLayout().getAllocaAddrSpace();
  }
  uint64_t PrimitiveAlignment(const Type &type, uint64_t storeSize) const override;
  uint64_t MinimumStructAlignment() const override;

  ir::Module &module_;
  llvm::Module &graph_;
  AttributeImporter attributes_;
  ir::DenseMap<ir::Type *, const Type *> types_;
  ir::DenseMap<const Type *, ir::Type *> originals_;
  /// Function passes run on several threads, and an LLVM context is for one at a time. Whatever
  /// they call takes this before it makes a type, attribute or metadata node.
  mutable std::mutex contextMutex_;
  std::optional<LlvmTargets> targets_;
  ir::DenseMap<const Symbol *, ir::Function *> standIns_;
  std::optional<std::unordered_map<uint64_t, std::string>> namesInProfile_;
  size_t numUnnamedStructs_ = 0;
};

} // namespace jlm::frontend
