#include "llvm-frontend/LlvmSource.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
#include "llvm-frontend/InlinedScope.hpp"
#include "llvm-frontend/InliningTargets.hpp"
#include "llvm-frontend/StrictFloats.hpp"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/ProfileData/InstrProf.h>

namespace jlm::frontend {

ir::Function *FunctionOf(const Symbol &symbol) {
  return static_cast<ir::Function *>(
      static_cast<ir::GlobalValue *>(const_cast<void *>(symbol.source)));
}

LlvmTargets &LlvmSource::targets() {
  if (!targets_)
    targets_.emplace(module_, contextMutex_);
  return *targets_;
}

ir::Function &LlvmSource::AttributeHolderOf(const Symbol &function) {
  if (ir::Function *source = FunctionOf(function))
    return *source;
  const std::scoped_lock lock(contextMutex_);
  ir::Function *&standIn = standIns_[&function];
  if (!standIn) {
    standIn = ir::Function::Create(
        ir::FunctionType::get(ir::Type::getVoidTy(module_.getContext()), false),
        ir::GlobalValue::ExternalLinkage, "", targets().scratch());
    standIn->addFnAttrs(CommonInstructionSet(module_));
  }
  return *standIn;
}

const Target &LlvmSource::TargetOf(const Symbol &function) {
  const std::scoped_lock lock(contextMutex_);
  const ir::Function *source = FunctionOf(function);
  const Target *target = source ? targets().TargetOf(*source) : targets().DefaultTarget();
  return target ? *target : Source::TargetOf(function);
}

const Type &LlvmSource::ImportType(ir::Type *type) {
  if (const Type *known = types_.lookup(type))
    return *known;
  const Type *imported = MakeType(type).get();
  types_[type] = imported;
  originals_[imported] = type;
  return *imported;
}

Types LlvmSource::ImportTypes(ir::ArrayRef<ir::Type *> types) {
  Types imported;
  for (ir::Type *type : types)
    imported.push_back(ImportType(type).shared());
  return imported;
}

TypePtr LlvmSource::MakeType(ir::Type *type) {
  const auto element = [&] { return ImportType(type->getContainedType(0)).shared(); };
  switch (type->getTypeID()) {
  case ir::Type::IntegerTyID: return IntegerType::Create(type->getIntegerBitWidth());
  case ir::Type::PointerTyID: return PointerTypeIn(type->getPointerAddressSpace());
  case ir::Type::HalfTyID: return FloatType::Create(FloatFormat::Half);
  case ir::Type::BFloatTyID: return FloatType::Create(FloatFormat::BFloat);
  case ir::Type::FloatTyID: return FloatType::Create(FloatFormat::Float);
  case ir::Type::DoubleTyID: return FloatType::Create(FloatFormat::Double);
  case ir::Type::X86_FP80TyID: return FloatType::Create(FloatFormat::X86Extended);
  case ir::Type::FP128TyID: return FloatType::Create(FloatFormat::Quad);
  case ir::Type::PPC_FP128TyID: return FloatType::Create(FloatFormat::DoubleDouble);
  case ir::Type::ArrayTyID: return ArrayType::Create(element(), type->getArrayNumElements());
  case ir::Type::FixedVectorTyID:
  case ir::Type::ScalableVectorTyID: {
    const ir::ElementCount count = cast<ir::VectorType>(type)->getElementCount();
    return VectorType::Create(element(), count.getKnownMinValue(), count.isScalable());
  }
  case ir::Type::FunctionTyID: {
    const auto *function = cast<ir::FunctionType>(type);
    return FunctionType::Create(function->getReturnType()->isVoidTy() ? nullptr : element(),
                                ImportTypes(function->params()), function->isVarArg());
  }
  default: break;
  }

  if (const auto *structure = dyn_cast<ir::StructType>(type)) {
    std::string name = structure->isLiteral() ? "" : structure->getName().str();
    while (!structure->isLiteral() && !structure->hasName() &&
           (name.empty() || ir::StructType::getTypeByName(type->getContext(), name)))
      name = "#" + std::to_string(numUnnamedStructs_++);
    if (structure->isOpaque())
      return ForeignType::Create("opaque " + StructType({}, false, name).debug_string());
    return StructType::Create(ImportTypes(structure->elements()), structure->isPacked(), name);
  }
  std::string spelling;
  ir::raw_string_ostream(spelling) << *type;
  return ForeignType::Create(spelling);
}

uint64_t LlvmSource::PrimitiveAlignment(const Type &type, uint64_t storeSize) const {
  const std::scoped_lock lock(contextMutex_);
  ir::Type *original = originals_.lookup(&type);
  if (const auto *integer = As<IntegerType>(type))
    original = ir::IntegerType::get(module_.getContext(), integer->bits());
  else if (const auto *pointer = As<PointerType>(type))
    original = ir::PointerType::get(module_.getContext(), pointer->address_space());
  return original ? module_.getDataLayout().getABITypeAlign(original).value()
                  : DataLayout::PrimitiveAlignment(type, storeSize);
}

uint64_t LlvmSource::MinimumStructAlignment() const {
  const std::scoped_lock lock(contextMutex_);
  return module_.getDataLayout().getABITypeAlign(ir::StructType::get(module_.getContext())).value();
}

Handle LlvmSource::LocationOf(const rvsdg::Annotations &node) const {
  const auto *loop = MetadataOf<LoopHints>(node);
  return loop && !loop->locations.empty() ? loop->locations.front() : node.location;
}

std::string LlvmSource::PlaceOf(const rvsdg::Annotations &node) const {
  const auto *location = static_cast<const ir::DILocation *>(LocationOf(node));
  if (!location)
    return {};
  return location->getFilename().str() + ":" + std::to_string(location->getLine()) + ":" +
         std::to_string(location->getColumn());
}

std::optional<DebugRecord> LlvmSource::DescribePart(const DebugRecord &declaration, uint64_t offset,
                                                    uint64_t size) const {
  const auto *expression = static_cast<const ir::DIExpression *>(declaration.expression);
  const auto bits = static_cast<const ir::DILocalVariable *>(declaration.variable)->getSizeInBits();
  if (expression->getNumElements() > 0 || !bits || (offset + size) * 8 > *bits)
    return std::nullopt;
  const std::scoped_lock lock(contextMutex_);
  if (size * 8 < *bits)
    expression =
        ir::DIExpression::createFragmentExpression(expression, offset * 8, size * 8).value();
  return DebugRecord{DebugRecord::Kind::Value, declaration.variable, expression, false, {nullptr}};
}

Handle LlvmSource::EntryLocationOf(const Symbol &function) const {
  const ir::Function *source = FunctionOf(function);
  ir::DISubprogram *subprogram = source ? source->getSubprogram() : nullptr;
  const std::scoped_lock lock(contextMutex_);
  return subprogram
             ? ir::DILocation::get(module_.getContext(), subprogram->getScopeLine(), 0, subprogram)
             : nullptr;
}

std::string LlvmSource::NameInProfile(uint64_t hash) {
  if (!namesInProfile_) {
    namesInProfile_.emplace();
    // As at link time, since a local function has by now been given its name in the profile.
    for (const ir::Function &function : module_) {
      // A wrong profile must not make a direct call to one that forbids it.
      if (function.hasFnAttribute("dontcall-error") || function.hasFnAttribute("dontcall-warn"))
        continue;
      for (const std::string &name : {ir::getIRPGOFuncName(function, /*InLTO=*/true),
                                      function.getName().split(".llvm.").first.str()})
        namesInProfile_->try_emplace(ir::MD5Hash(name), function.getName());
    }
  }
  const auto found = namesInProfile_->find(hash);
  return found == namesInProfile_->end() ? "" : found->second;
}

bool LlvmSource::AreCompatible(const Symbol &caller, const Symbol &callee, bool isRequired) {
  const ir::Function *outer = &AttributeHolderOf(caller);
  const ir::Function *inner = &AttributeHolderOf(callee);
  // The back end would not find the personality at a stand-in.
  if (!caller.source && inner->hasPersonalityFn())
    return false;
  const bool personalitiesClash = outer->hasPersonalityFn() && inner->hasPersonalityFn() &&
                                  outer->getPersonalityFn() != inner->getPersonalityFn();
  const bool collectorsClash =
      inner->hasGC() && (!outer->hasGC() || outer->getGC() != inner->getGC());
  if (personalitiesClash || collectorsClash || IsStrict(*outer) != IsStrict(*inner))
    return false;
  if (!isRequired && ((!callee.traits.mayCallLibrary && caller.traits.mayCallLibrary) ||
                      !ir::AttributeFuncs::areInlineCompatible(*outer, *inner)))
    return false;
  if (RunInTheSameMode(*outer, *inner))
    return true;
  const std::scoped_lock lock(contextMutex_);
  return TargetAllowsInlining(targets(), *outer, *inner, callee, isRequired);
}

std::unique_ptr<InlinedScope> LlvmSource::BeginInlining(Symbol &caller, const Symbol &callee,
                                                        Handle callLocation) {
  ir::Function *outer = &AttributeHolderOf(caller);
  const ir::Function *inner = &AttributeHolderOf(callee);
  const std::scoped_lock lock(contextMutex_);
  // It touches only attributes that the graph has no data for.
  const ir::AttributeSet before = outer->getAttributes().getFnAttrs();
  ir::AttributeFuncs::mergeAttributesForInlining(*outer, *inner);
  if (const ir::AttributeSet after = outer->getAttributes().getFnAttrs();
      after != before || !caller.source) {
    Attributes merged = Attributes::Of(caller);
    merged.function.others = attributes_.Import(after).others;
    caller.attributes = Intern(graph_, std::move(merged));
  }
  caller.traits.isNullValid |= callee.traits.isNullValid;
  caller.traits.mayUseTables &= callee.traits.mayUseTables;
  if (inner->hasPersonalityFn() && !outer->hasPersonalityFn()) {
    outer->setPersonalityFn(inner->getPersonalityFn());
    const ir::Value *personality = inner->getPersonalityFn()->stripPointerCasts();
    std::ranges::copy_if(callee.references, std::back_inserter(caller.references),
                         [&](const Symbol *symbol) { return symbol->source == personality; });
  }
  return MakeInlinedScope(graph_, *outer, *inner, static_cast<const ir::DILocation *>(callLocation),
                          contextMutex_);
}

} // namespace jlm::frontend
