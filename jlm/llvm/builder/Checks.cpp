#include "jlm/llvm/builder/Checks.hpp"

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

#include <fmt/core.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace jlm::llvm {
namespace {

using rvsdg::Error;
using rvsdg::Selector;
using rvsdg::SimpleOperation;

/// LLVM's limit.
constexpr uint32_t MaxIntegerBits = 1U << 23;

const Type &ScalarOf(const Type &type) {
  const auto *vector = As<VectorType>(type);
  return vector ? vector->element() : type;
}

std::string Describe(const Types &types) {
  std::string text;
  for (const TypePtr &type : types)
    text += (text.empty() ? "" : ", ") + type->debug_string();
  return "(" + text + ")";
}

/// Given that its parts do.
bool ExistsInLlvm(const Type &type) {
  if (const auto *integer = As<IntegerType>(type))
    return integer->bits() > 0 && integer->bits() <= MaxIntegerBits;
  if (const auto *vector = As<VectorType>(type))
    return vector->length() > 0 && PartsOf(vector->element()).empty();
  return std::ranges::none_of(PartsOf(type), [](const TypePtr &part) {
    return Is<FunctionType>(*part) || part->IsState();
  });
}

void CheckExistsInLlvm(const Type &whole) {
  ::llvm::SmallPtrSet<const Type *, 8> seen;
  for (::llvm::SmallVector<const Type *> pending{&whole}; !pending.empty();) {
    const Type &type = *pending.pop_back_val();
    if (!ExistsInLlvm(type))
      throw Error("LLVM has no type " + type.debug_string() +
                  "; an integer needs bits, a vector needs scalars, and neither a function nor a "
                  "state can be part of a type");
    for (const TypePtr &part : PartsOf(type)) {
      if (seen.insert(part.get()).second)
        pending.push_back(part.get());
    }
  }
}

bool IsDefined(const BinaryOperation &binary) {
  using enum BinaryKind;
  const Type &type = ScalarOf(*binary.argument(0));
  return std::ranges::count(std::array{FAdd, FSub, FMul, FDiv, FRem}, binary.kind()) > 0
             ? Is<FloatType>(type)
             : Is<IntegerType>(type);
}

bool IsDefined(const CompareOperation &comparison) {
  const Type &type = ScalarOf(*comparison.argument(0));
  return comparison.IsFloatingPoint() ? Is<FloatType>(type)
                                      : Is<IntegerType>(type) || Is<PointerType>(type);
}

bool IsDefined(const CastOperation &cast) {
  const Type &from = ScalarOf(*cast.argument(0));
  const Type &to = ScalarOf(*cast.result(0));
  static const DataLayout layout;
  const auto growth = layout.BitSize(*cast.result(0)) <=> layout.BitSize(*cast.argument(0));
  if (cast.kind() == CastKind::BitCast && (Is<ForeignType>(from) || Is<ForeignType>(to)))
    return true;
  if (cast.kind() == CastKind::BitCast && Is<PointerType>(from))
    return &from == &to && growth == 0;
  if (cast.kind() == CastKind::BitCast)
    return layout.BitSize(from) && growth == 0 && !Is<PointerType>(to);
  if (WithShapeOf(*cast.argument(0), to) != cast.result(0))
    return false;
  switch (cast.kind()) {
    using enum CastKind;
  case Trunc: return Is<IntegerType>(from) && Is<IntegerType>(to) && growth < 0;
  case ZExt:
  case SExt: return Is<IntegerType>(from) && Is<IntegerType>(to) && growth > 0;
  case FPTrunc: return Is<FloatType>(from) && Is<FloatType>(to) && growth < 0;
  case FPExt: return Is<FloatType>(from) && Is<FloatType>(to) && growth > 0;
  case FPToUI:
  case FPToSI: return Is<FloatType>(from) && Is<IntegerType>(to);
  case UIToFP:
  case SIToFP: return Is<IntegerType>(from) && Is<FloatType>(to);
  case PtrToInt:
  case PtrToAddr: return Is<PointerType>(from) && Is<IntegerType>(to);
  case IntToPtr: return Is<IntegerType>(from) && Is<PointerType>(to);
  default: return Is<PointerType>(from) && Is<PointerType>(to) && &from != &to;
  }
}

bool IsDefined(const SelectOperation &select) {
  return select.argument(0).get() == &BoolType() ||
         select.argument(0) == WithShapeOf(*select.result(0), BoolType());
}

template <class... Ops>
bool IsUndefinedAs(const SimpleOperation &operation) {
  return ((Is<Ops>(operation) && !IsDefined(*As<Ops>(operation))) || ...);
}

void CheckCall(const CallOperation &call) {
  const FunctionType &type = *call.site().type;
  Types arguments = call.ValueOperandTypes();
  if (arguments.empty() || !Is<PointerType>(*arguments[0]))
    throw Error("call: expected the address of a function as the first operand");
  arguments.erase(arguments.begin());
  const auto [parameter, argument] = std::ranges::mismatch(type.parameters(), arguments);
  if (parameter != type.parameters().end() ||
      (argument != arguments.end() && !type.IsVariadic() && call.site().bundles.empty()))
    throw Error(fmt::format("call: expected the arguments {}, but got {}",
                            Describe(type.parameters()), Describe(arguments)));
}

} // namespace

Types PartsOf(const Type &type) {
  if (Is<ArrayType>(type) || Is<VectorType>(type))
    return {ElementType(type, 0).shared()};
  if (const auto *structure = As<StructType>(type))
    return structure->fields();
  const auto *function = As<FunctionType>(type);
  Types parts = function ? function->parameters() : Types();
  if (function && function->result())
    parts.push_back(function->result());
  return parts;
}

void CheckOperation(const Module &module, const SimpleOperation &operation) {
  for (const Symbol *symbol : SymbolsNamedBy(operation))
    CheckIsIn(module, *symbol);
  if (IsUndefinedAs<BinaryOperation, CompareOperation, CastOperation, SelectOperation>(operation))
    throw Error(fmt::format("{}: it is not defined from {} to {}; choose the operation for those "
                            "types, or convert the operands",
                            operation.debug_string(), operation.argument(0)->debug_string(),
                            operation.result(0)->debug_string()));
  if (Is<AllocaOperation>(operation))
    throw Error("alloca: it must stand at the start of its function; use the builder's Alloca");
  if (const auto *call = As<CallOperation>(operation))
    CheckCall(*call);
}

void CheckIndices(const Type &type, rvsdg::OutputSpan indices) {
  const Type *part = &type;
  for (size_t i = 0; i < indices.size(); ++i) {
    if (!Is<IntegerType>(ScalarOf(indices[i]->type())))
      throw Error("expected an integer index, but got " + indices[i]->type().debug_string());
    // The first index counts whole objects.
    if (i == 0)
      continue;
    // With a vector of addresses, a field is chosen by a vector of equal numbers.
    const auto *lanes = rvsdg::TraceOperation<DataOperation>(*indices[i]);
    const APInt lane = lanes ? lanes->BitsOfElement(0) : APInt(32, 0);
    const APInt *field = lanes || rvsdg::TraceOperation<ZeroOperation>(*indices[i])
                             ? &lane
                             : IntegerValueOf(*indices[i]);
    if (Is<StructType>(*part) && (!field || field->getBitWidth() != 32))
      throw Error("expected a constant i32 to choose a field of " + part->debug_string());
    part = &ElementType(*part, field ? field->getLimitedValue() : 0);
  }
}

void CheckIsCondition(const Type &type) {
  if (&type != &BoolType())
    throw Error("expected a condition of type i1, but got " + type.debug_string() +
                "; Compare it with something");
}

Selector CheckedCases(const Type &predicate, const Selector &selector) {
  const auto *integer = As<IntegerType>(predicate);
  if (!integer || !integer->IsPredicate())
    return selector;
  std::vector<Selector::Case> cases = selector.cases();
  for (auto &[value, arm] : cases) {
    const auto number = static_cast<int64_t>(value);
    if (!::llvm::isIntN(integer->bits(), number) && !::llvm::isUIntN(integer->bits(), value))
      throw Error(
          fmt::format("Switch: the case {} does not fit in {}", number, predicate.debug_string()));
    value &= ::llvm::maxUIntN(integer->bits());
  }
  return {selector.NumArms(), std::move(cases), selector.default_arm()};
}

void CheckSelector(const Type &predicate, const Selector &selector) {
  const auto *integer = As<IntegerType>(predicate);
  for (const auto &[value, arm] : selector.cases()) {
    if (integer && !::llvm::isUIntN(integer->bits(), value))
      throw Error(fmt::format(
          "selector: the case {} is wider than its predicate, an {}; cut it to that width", value,
          predicate.debug_string()));
  }
}

void CheckSelectors(const Region &region) {
  ForEachNode(region, [](Node &node) {
    if (const auto *gamma = As<rvsdg::GammaNode>(&node))
      CheckSelector(gamma->predicate().type(), gamma->selector());
    else if (const auto *theta = As<rvsdg::ThetaNode>(&node))
      CheckSelector(theta->predicate().type(), theta->selector());
  });
}

const Type &Checked(const TypePtr &type) {
  if (!type)
    throw Error("builder: expected a type, but got a null pointer");
  CheckExistsInLlvm(*type);
  return *Intern(type);
}

void CheckFitsInMemory(const Module &module, const Type &type) {
  if (!module.layout().Stride(type) && !Is<VectorType>(type))
    throw Error("expected a type that memory can hold, but got " + type.debug_string());
}

void CheckHasSize(const Module &module, const TypePtr &type) {
  if (!module.layout().Stride(Checked(type)))
    throw Error("Alloca: expected a type with a constant size, but got " + type->debug_string());
}

void CheckIsIn(const Module &module, const Symbol &symbol) {
  if (!module.Owns(symbol))
    throw Error(symbol.name + " belongs to another module; declare it in this one");
  if (symbol.isRemoved)
    throw Error(symbol.name + " was removed by a pass, as nothing used it; declare it again");
}

void CheckParameter(const Symbol &function, size_t index) {
  const size_t count = SignatureOf(function)->parameters().size();
  if (index >= count)
    throw Error(fmt::format("{} has {} parameters, so there is none with the index {}",
                            function.name, count, index));
}

std::shared_ptr<const FunctionType> SignatureOf(const Symbol &function) {
  auto signature = std::dynamic_pointer_cast<const FunctionType>(function.valueType);
  if (!signature)
    throw Error(function.name + " is no function; get one from Module::DeclareFunction");
  CheckExistsInLlvm(*signature);
  return signature;
}

void CheckResults(const Symbol &function, const Types &results) {
  const TypePtr result = SignatureOf(function)->result();
  const Types expected = result ? Types{result} : Types{};
  if (results != expected)
    throw Error(fmt::format("{}: expected it to return {}, but got {}", function.name,
                            Describe(expected), Describe(results)));
}

} // namespace jlm::llvm
