#include "llvm-frontend/LlvmTarget.hpp"

#include "jlm/llvm/ir/Target.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "llvm-frontend/Sanitizers.hpp"
#include "llvm-frontend/VectorLibrary.hpp"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <mutex>

namespace jlm::frontend {
namespace {

using Tables = ir::TargetTransformInfo;
using Opcode = ir::Instruction;
constexpr auto Throughput = Tables::TCK_RecipThroughput;

Cost ToCost(const ir::InstructionCost &cost) {
  return cost.isValid() ? static_cast<Cost>(cost.getValue()) : Impossible;
}

Tables::OperandValueInfo Describe(OperandKind kind) {
  if (!IsConstant(kind))
    return {kind == OperandKind::Any ? Tables::OK_AnyValue : Tables::OK_UniformValue};
  return {Tables::OK_UniformConstantValue,
          kind == OperandKind::PowerOfTwo ? Tables::OP_PowerOf2 : Tables::OP_None};
}

uint32_t PageBytesFor(const ir::Function &function) {
  // Other processors may tag or protect memory in smaller parts, as AArch64 does with 16 bytes.
  const ir::Triple &triple = function.getParent()->getTargetTriple();
  return triple.isX86() && !triple.isOSUnknown() && !IsWatchedBySanitizer(function) ? 4096 : 0;
}

class LlvmTarget final : public Target {
public:
  LlvmTarget(const ir::TargetMachine &machine, const ir::Function &function,
             std::mutex &contextMutex)
      : tables_(machine.getTargetTransformInfo(function)), context_(function.getContext()),
        contextMutex_(contextMutex),
        mayUseVectors_(!function.hasFnAttribute(ir::Attribute::NoImplicitFloat)),
        pageBytes_(PageBytesFor(function)), library_(VectorLibraryOf(function)),
        lacksAvx2_(machine.getTargetTriple().isX86() &&
                   !machine.getSubtargetImpl(function)->checkFeatures("+avx2")) {}

  uint32_t VectorBits() const override {
    return mayUseVectors_ && NumVectorRegisters() > 0
               ? tables_.getRegisterBitWidth(Tables::RGK_FixedWidthVector).getFixedValue()
               : 0;
  }

  uint32_t NumVectorRegisters() const override {
    return tables_.getNumberOfRegisters(tables_.getRegisterClassForType(/*Vector=*/true));
  }

  uint32_t MaxInterleaving() const override {
    return std::max(1U, tables_.getMaxInterleaveFactor(ir::ElementCount::getFixed(2)));
  }

  uint32_t CacheBytes(uint32_t level) const override {
    return tables_.getCacheSize(level == 1 ? Tables::CacheLevel::L1D : Tables::CacheLevel::L2D)
        .value_or(Target::CacheBytes(level));
  }

  uint32_t CacheLineBytes() const override {
    const uint32_t bytes = tables_.getCacheLineSize();
    return bytes > 0 ? bytes : Target::CacheLineBytes();
  }

  uint32_t PageBytes() const override { return pageBytes_; }

  Cost CostOf(const rvsdg::SimpleOperation &operation, OperandKind right) const override {
    const bool computes = Is<BinaryOperation>(operation) || Is<CompareOperation>(operation) ||
                          Is<CastOperation>(operation);
    if (computes && (IsInexact(*operation.argument(0)) || IsInexact(*operation.result(0))))
      return Impossible;
    const std::scoped_lock lock(contextMutex_);
    return ToCost(LookUp(operation, Describe(right)));
  }

  Cost IntrinsicCost(const OperationInfo &intrinsic, const Type &result,
                     const Types &operands) const override {
    if (std::ranges::any_of(operands, [&](const TypePtr &type) { return IsInexact(*type); }))
      return Impossible;
    const std::scoped_lock lock(contextMutex_);
    ir::SmallVector<ir::Type *> types;
    for (const TypePtr &operand : operands)
      types.push_back(Lower(*operand));
    // Without this, a reduction of floating-point numbers would be one in order.
    ir::FastMathFlags flags;
    flags.setAllowReassoc();
    const auto id = ir::Intrinsic::lookupIntrinsicID(intrinsic.name);
    return ToCost(tables_.getIntrinsicInstrCost({id, Lower(result), types, flags}, Throughput));
  }

  std::string_view VectorFunction(std::string_view scalar, uint32_t width) const override {
    const ir::StringRef name =
        library_ ? library_->getVectorizedFunction(scalar, ir::ElementCount::getFixed(width), false)
                 : "";
    // The tables do not ask what the processor has. The `d` in this prefix stands for AVX2.
    return lacksAvx2_ && name.starts_with("_ZGVd") ? "" : name;
  }

  Cost MaskedCost(MaskedAccess access, const VectorType &type, size_t alignment) const override {
    constexpr std::array intrinsics{ir::Intrinsic::masked_load, ir::Intrinsic::masked_store,
                                    ir::Intrinsic::masked_gather, ir::Intrinsic::masked_scatter};
    const std::scoped_lock lock(contextMutex_);
    ir::VectorType *vector = LowerVector(type);
    const ir::Align align(alignment);
    if (!HasInstruction(access, vector, align))
      return Impossible;
    // The tables read the address space from a pointer.
    const ir::Value *address = ir::PoisonValue::get(ir::PointerType::get(context_, 0));
    return ToCost(tables_.getMemIntrinsicInstrCost(
        {intrinsics[static_cast<size_t>(access)], vector, address, true, align}, Throughput));
  }

  Cost InterleavedCost(bool isStore, const VectorType &whole, uint32_t factor,
                       std::span<const uint32_t> fields, size_t alignment) const override {
    const std::scoped_lock lock(contextMutex_);
    const Cost cost = ToCost(tables_.getInterleavedMemoryOpCost(
        isStore ? Opcode::Store : Opcode::Load, Lower(whole), factor,
        {fields.data(), fields.size()}, ir::Align(alignment), 0));
    // Without an entry, the tables count a move for each element into and out of a vector. Bytes
    // are in fact taken apart by masking and packing, in less than half that time.
    constexpr Cost MostPerByte = 2;
    return !isStore && Lower(whole.element())->isIntegerTy(8)
               ? std::min(cost, MostPerByte * whole.length())
               : cost;
  }

private:
  /// The vectors of 32-bit ARM flush denormal numbers, which its scalars keep.
  bool IsInexact(const Type &type) const {
    const auto *vector = As<VectorType>(type);
    return vector && Is<FloatType>(vector->element()) &&
           tables_.isFPVectorizationPotentiallyUnsafe();
  }

  /// For numbers, pointers, and vectors of them.
  ir::Type *Lower(const Type &type) const {
    if (const auto *vector = As<VectorType>(type))
      return LowerVector(*vector);
    if (const auto *integer = As<IntegerType>(type))
      return ir::IntegerType::get(context_, integer->bits());
    if (const auto *floating = As<FloatType>(type))
      return ir::Type::getFloatingPointTy(context_, floating->semantics());
    const auto *pointer = As<PointerType>(type);
    return ir::PointerType::get(context_, pointer ? pointer->address_space() : 0);
  }

  ir::VectorType *LowerVector(const Type &type) const {
    const VectorType &vector = *As<VectorType>(type);
    return ir::VectorType::get(Lower(vector.element()), vector.length(), vector.IsScalable());
  }

  bool HasInstruction(MaskedAccess access, ir::VectorType *type, ir::Align align) const {
    switch (access) {
    case MaskedAccess::Load: return tables_.isLegalMaskedLoad(type, align, 0);
    case MaskedAccess::Store: return tables_.isLegalMaskedStore(type, align, 0);
    case MaskedAccess::Gather:
      return tables_.isLegalMaskedGather(type, align) &&
             !tables_.forceScalarizeMaskedGather(type, align);
    case MaskedAccess::Scatter: break;
    }
    return tables_.isLegalMaskedScatter(type, align) &&
           !tables_.forceScalarizeMaskedScatter(type, align);
  }

  ir::InstructionCost LookUp(const rvsdg::SimpleOperation &operation,
                             Tables::OperandValueInfo right) const {
    const auto operand = [&](size_t index) { return Lower(*operation.argument(index)); };
    const auto result = [&] { return Lower(*operation.result(0)); };
    if (Is<BinaryOperation>(operation))
      return tables_.getArithmeticInstrCost(Opcode::Add + operation.variant(), result(), Throughput,
                                            {}, right);
    if (Is<NegateOperation>(operation))
      return tables_.getArithmeticInstrCost(Opcode::FNeg, result());
    if (Is<CastOperation>(operation))
      return tables_.getCastInstrCost(Opcode::Trunc + operation.variant(), result(), operand(0),
                                      Tables::CastContextHint::None, Throughput);
    if (const auto *compare = As<CompareOperation>(operation))
      return tables_.getCmpSelInstrCost(
          compare->IsFloatingPoint() ? Opcode::FCmp : Opcode::ICmp, operand(0), result(),
          ir::CmpInst::Predicate(operation.variant()), Throughput, {}, right);
    if (Is<SelectOperation>(operation))
      return tables_.getCmpSelInstrCost(Opcode::Select, result(), operand(0),
                                        ir::CmpInst::BAD_ICMP_PREDICATE);
    if (const auto *load = As<LoadOperation>(operation))
      return tables_.getMemoryOpCost(Opcode::Load, result(), ir::Align(load->GetAlignment()), 0);
    if (const auto *store = As<StoreOperation>(operation))
      return tables_.getMemoryOpCost(Opcode::Store, operand(1), ir::Align(store->GetAlignment()),
                                     0);
    if (Is<ExtractElementOperation>(operation))
      return tables_.getVectorInstrCost(Opcode::ExtractElement, operand(0), Throughput, 1);
    if (Is<InsertElementOperation>(operation))
      return tables_.getVectorInstrCost(Opcode::InsertElement, operand(0), Throughput, 1);
    if (const auto *shuffle = As<ShuffleOperation>(operation))
      return tables_.getShuffleCost(KindOf(*shuffle), LowerVector(*operation.result(0)),
                                    LowerVector(*operation.argument(0)), shuffle->mask());
    return Is<FreezeOperation>(operation) ? 0 : 1;
  }

  static Tables::ShuffleKind KindOf(const ShuffleOperation &shuffle) {
    const auto length = static_cast<int>(As<VectorType>(*shuffle.argument(0))->length());
    return std::ranges::max(shuffle.mask()) < length ? Tables::SK_PermuteSingleSrc
                                                     : Tables::SK_PermuteTwoSrc;
  }

  Tables tables_;
  ir::LLVMContext &context_;
  std::mutex &contextMutex_;
  bool mayUseVectors_;
  uint32_t pageBytes_;
  std::optional<ir::TargetLibraryInfoImpl> library_;
  bool lacksAvx2_;
};

/// Registers only the code generator that is needed; all twenty would take several times as long.
const ir::Target *FindCodeGenerator(const ir::Triple &triple) {
  static std::mutex registry;
  const std::scoped_lock lock(registry);
  ir::InitializeAllTargetInfos();
  std::string error;
  const ir::Target *generator = ir::TargetRegistry::lookupTarget(triple, error);
  if (!generator || generator->hasTargetMachine())
    return generator;
#define LLVM_TARGET(Name)                                                                          \
  if (std::string_view(generator->getBackendName()) == #Name) {                                    \
    LLVMInitialize##Name##Target();                                                                \
    LLVMInitialize##Name##TargetMC();                                                              \
  }
#include <llvm/Config/Targets.def>
  return generator;
}

} // namespace

LlvmTargets::LlvmTargets(const ir::Module &module, std::mutex &contextMutex)
    : contextMutex_(contextMutex), scratch_("", module.getContext()) {
  scratch_.setTargetTriple(module.getTargetTriple());
  scratch_.setDataLayout(module.getDataLayout());
  // LLVM's list of targets is shared by all threads.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (const ir::Target *generator = FindCodeGenerator(module.getTargetTriple()))
    machine_.reset(
        generator->createTargetMachine(module.getTargetTriple(), "", "", {}, std::nullopt));
}

LlvmTargets::~LlvmTargets() = default;

const Target *LlvmTargets::TargetOf(const ir::Function &function) {
  if (!machine_)
    return nullptr;
  std::unique_ptr<Target> &target = targets_[function.getAttributes().getFnAttrs()];
  if (!target)
    target = std::make_unique<LlvmTarget>(*machine_, function, contextMutex_);
  return target.get();
}

const Target *LlvmTargets::DefaultTarget() {
  ir::FunctionCallee plain =
      scratch_.getOrInsertFunction("plain", ir::Type::getVoidTy(scratch_.getContext()));
  return TargetOf(*cast<ir::Function>(plain.getCallee()));
}

} // namespace jlm::frontend
