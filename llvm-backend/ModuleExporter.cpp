#include "llvm-backend/ModuleExporter.hpp"

#include "jlm/llvm/ir/Custom.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "llvm-backend/Annotations.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/Routing.hpp"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace jlm::backend {

ir::Type *ModuleExporter::TypeOf(const Type &type) {
  if (ir::Type *known = types_.lookup(&type))
    return known;
  auto *lowered = FromHandle<ir::Type>(graph_.source().HandleOf(type));
  if (!lowered)
    lowered = MakeType(type);
  return types_[&type] = lowered;
}

std::vector<ir::Type *> ModuleExporter::TypesOf(const Types &types) {
  std::vector<ir::Type *> lowered;
  lowered.reserve(types.size());
  for (const TypePtr &type : types)
    lowered.push_back(TypeOf(*type));
  return lowered;
}

ir::Type *ModuleExporter::MakeType(const Type &type) {
  if (Is<rvsdg::ControlType>(type))
    return ir::Type::getInt32Ty(context());
  if (const auto *integer = As<IntegerType>(type))
    return ir::IntegerType::get(context(), integer->bits());
  if (const auto *floating = As<FloatType>(type))
    return ir::Type::getFloatingPointTy(context(), floating->semantics());
  if (const auto *pointer = As<PointerType>(type))
    return ir::PointerType::get(context(), pointer->address_space());
  if (const auto *array = As<ArrayType>(type))
    return ir::ArrayType::get(TypeOf(array->element()), array->length());
  if (const auto *vector = As<VectorType>(type))
    return ir::VectorType::get(TypeOf(vector->element()), vector->length(), vector->IsScalable());
  if (const auto *structure = As<StructType>(type)) {
    const std::vector<ir::Type *> fields = TypesOf(structure->fields());
    if (structure->name().empty())
      return ir::StructType::get(context(), fields, structure->IsPacked());
    return ir::StructType::create(context(), fields, structure->name(), structure->IsPacked());
  }
  if (const auto *function = As<FunctionType>(type)) {
    ir::Type *result =
        function->result() ? TypeOf(*function->result()) : ir::Type::getVoidTy(context());
    return ir::FunctionType::get(result, TypesOf(function->parameters()), function->IsVariadic());
  }
  if (Is<CustomType>(type))
    return TypeOf(Represented(type));
  throw rvsdg::Error("LLVM has no type for " + type.debug_string() + "; derive it from CustomType");
}

ir::GlobalValue &ModuleExporter::GlobalOf(const Symbol &symbol) {
  ir::GlobalValue *&global = globals_[symbol.index];
  if (global)
    return *global;
  global = FromHandle<ir::GlobalValue>(symbol.source);
  if (auto *function = ir::dyn_cast_or_null<ir::Function>(global))
    global = &WithSignature(*function, cast<ir::FunctionType>(TypeOf(*symbol.valueType)));
  if (global)
    return *global;
  const auto linkage = symbol.definition && symbol.isDiscardable ? ir::GlobalValue::InternalLinkage
                                                                 : ir::GlobalValue::ExternalLinkage;
  // A local one that was removed is still there, and LLVM would rename the new one.
  if (ir::GlobalValue *holder = target_.getNamedValue(symbol.name);
      holder && holder->hasLocalLinkage() && linkage == ir::GlobalValue::ExternalLinkage)
    holder->setName(symbol.name + ".local");
  ir::Type *type = TypeOf(*symbol.valueType);
  if (symbol.kind == Symbol::Kind::Function)
    global = ir::Function::Create(cast<ir::FunctionType>(type), linkage, symbol.addressSpace,
                                  symbol.name, &target_);
  else
    global = new ir::GlobalVariable(target_, type, symbol.isConstant, linkage, nullptr, symbol.name,
                                    nullptr, ir::GlobalValue::NotThreadLocal, symbol.addressSpace);
  return *global;
}

ir::Function &ModuleExporter::WithSignature(ir::Function &old, ir::FunctionType *type) {
  if (old.getFunctionType() == type)
    return old;
  auto *function = ir::Function::Create(type, old.getLinkage(), old.getAddressSpace());
  target_.getFunctionList().insert(old.getIterator(), function);
  function->copyAttributesFrom(&old);
  function->setComdat(old.getComdat());
  function->copyMetadata(&old, 0);
  // It names parameters by their positions.
  function->eraseMetadata(ir::LLVMContext::MD_callback);
  // A debugger that called it would pass the arguments of the source.
  if (ir::DISubprogram *subprogram = function->getSubprogram(); subprogram && subprogram->getType())
    subprogram->replaceType(ir::MDNode::replaceWithPermanent(
        subprogram->getType()->cloneWithCC(ir::dwarf::DW_CC_nocall)));
  function->takeName(&old);
  replacements_.emplace_back(&old, function);
  return *function;
}

void ModuleExporter::EraseReplacedFunctions() {
  for (const auto &[old, function] : std::exchange(replacements_, {})) {
    old->replaceAllUsesWith(function);
    old->eraseFromParent();
  }
}

ir::Value *ModuleExporter::ValueOf(const rvsdg::SimpleOperation &constant) {
  ir::Value *&value = constants_[&constant];
  if (!value)
    value = MakeValue(constant);
  return value;
}

ir::Value *ModuleExporter::MakeValue(const rvsdg::SimpleOperation &constant) {
  if (const auto *foreign = As<ForeignValueOperation>(constant))
    return FromHandle<ir::Value>(foreign->value());
  if (const auto *address = As<SymbolOperation>(constant))
    return &GlobalOf(address->symbol());
  ir::Type *type = TypeOf(*constant.result(0));
  if (const auto *integer = As<IntegerConstantOperation>(constant))
    return ir::ConstantInt::get(type, integer->value());
  if (const auto *number = As<FloatConstantOperation>(constant))
    return ir::ConstantFP::get(type, number->value());
  if (const auto *label = As<rvsdg::LabelOperation>(constant))
    return ir::ConstantInt::get(type, label->label());
  if (Is<ZeroOperation>(constant))
    return ir::Constant::getNullValue(type);
  if (Is<UndefOperation>(constant))
    return ir::UndefValue::get(type);
  if (Is<rvsdg::PoisonOperation>(constant))
    return ir::PoisonValue::get(type);
  if (const auto *data = As<DataOperation>(constant)) {
    const size_t length = data->bytes().size() * 8 / data->ElementBits();
    const auto make =
        type->isArrayTy() ? ir::ConstantDataArray::getRaw : ir::ConstantDataVector::getRaw;
    return make(data->bytes(), length, type->getContainedType(0));
  }
  throw rvsdg::Error("LLVM has no constant for " + constant.debug_string());
}

ir::Constant *ModuleExporter::ConstantOf(Output &value) {
  const Output &origin = TraceOrigin(value);
  if (const rvsdg::SimpleOperation *constant = ConstantOperationOf(origin))
    return cast<ir::Constant>(ValueOf(*constant));
  Node *node = origin.node();
  if (!Is<ConstantAggregateOperation>(node) && !Is<GetElementPtrOperation>(node))
    throw rvsdg::Error("expected a constant, but got " +
                       (node ? node->operation().debug_string() : "an argument"));

  ir::SmallVector<ir::Constant *> operands;
  for (const Input &input : node->inputs())
    operands.push_back(ConstantOf(input.origin()));
  if (const auto *address = As<GetElementPtrOperation>(node))
    return ir::ConstantExpr::getGetElementPtr(TypeOf(address->element_type()), operands[0],
                                              ir::ArrayRef(operands).drop_front(),
                                              AddressFlags(node->annotations.flags));
  ir::Type *type = TypeOf(origin.type());
  if (auto *structure = dyn_cast<ir::StructType>(type))
    return ir::ConstantStruct::get(structure, operands);
  if (auto *array = dyn_cast<ir::ArrayType>(type))
    return ir::ConstantArray::get(array, operands);
  return ir::ConstantVector::get(operands);
}

} // namespace jlm::backend
