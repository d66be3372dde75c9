#include "llvm-frontend/ConstantImporter.hpp"

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "llvm-frontend/Annotations.hpp"
#include "rvsdg/TextDump.hpp"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Operator.h>

namespace jlm::frontend {
namespace {

/// LLVM's own printer would number the whole module for each value.
std::string Describe(const ir::Value &value, const std::vector<Symbol *> &symbols) {
  if (const auto *assembly = dyn_cast<ir::InlineAsm>(&value))
    return "asm " + rvsdg::QuoteBytes(assembly->getAsmString());
  if (isa<ir::MetadataAsValue>(value))
    return "metadata";
  std::string text = "constant";
  if (const auto *expression = dyn_cast<ir::ConstantExpr>(&value))
    text.append(" ").append(expression->getOpcodeName());
  for (bool isFirst = true; const Symbol *symbol : symbols)
    text += (std::exchange(isFirst, false) ? " (@" : " @") + rvsdg::QuoteName(symbol->name);
  return symbols.empty() ? text : text + ")";
}

/// An offset from a global. Anything more exotic stays a foreign value.
bool IsPlainAddress(const ir::Value &value) {
  const auto *address = dyn_cast<ir::GEPOperator>(&value);
  return address && !address->getInRange() && address->hasAllConstantIndices() &&
         value.getType()->isPointerTy() &&
         (isa<ir::GlobalValue>(address->getPointerOperand()) ||
          IsPlainAddress(*address->getPointerOperand()));
}

/// For an `inrange` address, as into a vtable: its distance from the variable.
std::optional<int64_t> OffsetInVariable(const ir::Value &value) {
  const auto *address = dyn_cast<ir::GEPOperator>(&value);
  const auto *variable =
      address ? dyn_cast<ir::GlobalVariable>(address->getPointerOperand()) : nullptr;
  if (!variable || !value.getType()->isPointerTy())
    return std::nullopt;
  const ir::DataLayout &layout = variable->getDataLayout();
  APInt offset(layout.getIndexTypeSizeInBits(value.getType()), 0);
  return address->accumulateConstantOffset(layout, offset) && offset.isSignedIntN(32)
             ? offset.trySExtValue()
             : std::nullopt;
}

} // namespace

const rvsdg::SimpleOperation &OperationOf(ModuleContext &context, const ir::Value &value) {
  rvsdg::Graph &graph = context.graph();
  const Type &type = context.TypeOf(value);
  if (const auto *integer = dyn_cast<ir::ConstantInt>(&value); integer && Is<IntegerType>(type))
    return graph.Intern(IntegerConstantOperation(type, integer->getValue()));
  if (const auto *number = dyn_cast<ir::ConstantFP>(&value); number && Is<FloatType>(type))
    return graph.Intern(FloatConstantOperation(type, number->getValue().bitcastToAPInt()));
  if (const auto *global = dyn_cast<ir::GlobalValue>(&value))
    return graph.Intern(SymbolOperation(context.SymbolOf(*global)));
  if (const auto *data = dyn_cast<ir::ConstantDataSequential>(&value))
    return graph.Intern(DataOperation(type, data->getRawDataValues().str()));
  if (isa<ir::ConstantPointerNull, ir::ConstantAggregateZero>(value))
    return graph.Intern(ZeroOperation(type));
  if (isa<ir::PoisonValue>(value))
    return graph.Intern(rvsdg::PoisonOperation(type));
  if (isa<ir::UndefValue>(value))
    return graph.Intern(UndefOperation(type));
  std::vector<Symbol *> symbols;
  context.CollectSymbols(value, symbols);
  return graph.Intern(ForeignValueOperation(type, &value, Describe(value, symbols), symbols,
                                            OffsetInVariable(value)));
}

Output &ImportConstant(ModuleContext &context, rvsdg::StructuredBuilder &builder,
                       const ir::Value &value) {
  if (!isa<ir::ConstantAggregate>(value) && !IsPlainAddress(value)) {
    const rvsdg::SimpleOperation *&operation = context.constants[&value];
    if (!operation)
      operation = &OperationOf(context, value);
    return builder.Constant(*operation);
  }

  Outputs operands;
  for (const ir::Value *operand : cast<ir::User>(value).operand_values())
    operands.push_back(&ImportConstant(context, builder, *operand));
  if (const auto *address = dyn_cast<ir::GEPOperator>(&value))
    return GetElementPtrOperation::Create(context.TypeOf(address->getSourceElementType()), operands,
                                          ImportFlags(*address));
  return SimpleNode::Create(builder.region(), ConstantAggregateOperation(context.TypeOf(value)),
                            operands)
      .output(0);
}

} // namespace jlm::frontend
