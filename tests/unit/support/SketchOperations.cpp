#include "tests/unit/support/SketchOperations.hpp"

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Markers.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"

#include <map>
#include <stdexcept>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;
using OwnedOperation = std::unique_ptr<rvsdg::Operation>;

/// `name:detail`, and the types of its operands.
struct Word {
  std::string name;
  std::string detail;
  const Types &operands;

  TypePtr type() const { return TypeNamed(detail.empty() ? "i32" : detail); }
  uint32_t number() const { return std::stoul(detail); }
};

OwnedOperation ConstantFor(const Word &word) {
  if (word.name == "poison")
    return rvsdg::PoisonOperation(*word.type()).copy();
  if (word.name == "null")
    return ZeroOperation(*TypeNamed("ptr")).copy();
  if (word.name == "undef")
    return UndefOperation(*word.type()).copy();
  if (word.name.find('.') != std::string::npos) {
    const APFloat value(std::stod(word.name));
    return FloatConstantOperation(*TypeNamed("double"), value.bitcastToAPInt()).copy();
  }
  if (word.name.find_first_not_of("-0123456789") != std::string::npos)
    return nullptr;
  const APInt value(64, std::stoll(word.name), true);
  return IntegerConstantOperation(*word.type(), value.trunc(As<IntegerType>(*word.type())->bits()))
      .copy();
}

/// The member of a family of operations that prints as `name`.
template <class Op, class Kind, class... Rest>
OwnedOperation MemberNamed(const std::string &name, Kind first, Kind last, const Rest &...rest) {
  for (int kind = static_cast<int>(first); kind <= static_cast<int>(last); ++kind) {
    if (const Op operation(static_cast<Kind>(kind), rest...); operation.debug_string() == name)
      return operation.copy();
  }
  return nullptr;
}

OwnedOperation ComputationFor(const Word &word) {
  const Type &first = *word.operands[0];
  if (word.name == "fneg")
    return NegateOperation(first).copy();
  if (word.name == "freeze")
    return FreezeOperation(first).copy();
  if (word.name == "select")
    return SelectOperation(first, *word.operands[1]).copy();
  if (word.name == "extract")
    return ExtractValueOperation(first, {word.number()}).copy();
  if (word.name == "insert")
    return InsertValueOperation(first, {word.number()}).copy();
  if (word.name == "extract-lane")
    return ExtractElementOperation(first, *word.operands[1]).copy();
  if (word.name == "insert-lane")
    return InsertElementOperation(first, *word.operands[2]).copy();
  if (word.name == "phi-flags")
    return PhiFlagsOperation(first).copy();
  if (word.name == "gep")
    return GetElementPtrOperation(*word.type(), word.operands).copy();
  if (word.name == "oeq" || word.name == "ogt")
    return CompareOperation(word.name == "oeq" ? Relation::FOeq : Relation::FOgt, first).copy();
  if (word.operands.size() == 1)
    return MemberNamed<CastOperation>(word.name, CastKind::Trunc, CastKind::AddrSpaceCast, first,
                                      *word.type());
  if (auto binary =
          MemberNamed<BinaryOperation>(word.name, BinaryKind::Add, BinaryKind::Xor, first))
    return binary;
  return MemberNamed<CompareOperation>("icmp " + word.name, Relation::Eq, Relation::Sle, first);
}

/// A call of a function without parameters that gives an i32.
OwnedOperation CallWith(Effects effects) {
  const CallSite site{FunctionType::Create(TypeNamed("i32"), Types()), effects};
  return CallOperation(site, {TypeNamed("ptr")}).copy();
}

OwnedOperation EffectFor(const Word &word) {
  constexpr size_t Alignment = 4;
  const size_t numStates = std::ranges::count(word.operands, TypeNamed("mem"));
  if (word.name == "load")
    return LoadNonVolatileOperation(word.type(), numStates, Alignment).copy();
  if (word.name == "load-unaligned")
    return LoadNonVolatileOperation(word.type(), numStates, 1).copy();
  if (word.name == "store-unaligned")
    return StoreNonVolatileOperation(word.operands[1], numStates, 1).copy();
  if (word.name == "load-volatile")
    return LoadVolatileOperation(word.type(), numStates, Alignment).copy();
  if (word.name == "store")
    return StoreNonVolatileOperation(word.operands[1], numStates, Alignment).copy();
  if (word.name == "store-volatile")
    return StoreVolatileOperation(word.operands[1], numStates, Alignment).copy();
  if (word.name == "lifetime-end")
    return LifetimeOperation(LifetimeOperation::Event::End, *word.operands[0], numStates).copy();
  if (word.name == "may-not-end")
    return MayNotEndOperation().copy();
  if (word.name == "unreachable")
    return UnreachableOperation().copy();
  if (word.name == "barrier")
    return IOBarrierOperation(*word.operands[0]).copy();
  if (word.name == "call")
    return CallWith({});
  if (word.name == "call-reading" || word.name == "call-writing")
    return CallWith(
        {.writesMemory = word.name == "call-writing", .mayUnwind = false, .isObservable = false});
  if (word.name == "merge")
    return MemoryStateMergeOperation(numStates).copy();
  if (word.name == "join")
    return MemoryStateJoinOperation(numStates).copy();
  if (word.name == "split")
    return MemoryStateSplitOperation(word.number()).copy();
  // Each letter of the detail names a part of memory.
  if (word.name == "split-into")
    return MemoryStateSplitOperation(word.detail.size(), {word.detail.begin(), word.detail.end()})
        .copy();
  return nullptr;
}

} // namespace

TypePtr TypeNamed(const std::string &name) {
  static const std::map<std::string, TypePtr> types{
      {"float", FloatType::Create(FloatFormat::Float)},
      {"double", FloatType::Create(FloatFormat::Double)},
      {"pair", StructType::Create(Types(2, IntegerType::Create(32)))},
      {"vector", VectorType::Create(IntegerType::Create(32), 2)},
      {"ptr", PointerType::Create()},
      {"mem", MemoryStateType::Create()},
      {"io", IOStateType::Create()}};
  const auto found = types.find(name);
  return found != types.end() ? found->second : IntegerType::Create(std::stoul(name.substr(1)));
}

Flags FlagNamed(const std::string &word) {
  static const std::map<std::string, Flags> flags{
      {"nuw", flag::NoUnsignedWrap}, {"nsw", flag::NoSignedWrap}, {"exact", flag::Exact},
      {"nsz", flag::NoSignedZeros},  {"arcp", flag::Reciprocal},  {"inbounds", flag::InBounds}};
  return flags.contains(word) ? flags.at(word) : 0;
}

OwnedOperation OperationNamed(const std::string &word, const Types &operands) {
  const size_t colon = word.find(':');
  const Word parts{word.substr(0, colon), colon == std::string::npos ? "" : word.substr(colon + 1),
                   operands};
  OwnedOperation operation = operands.empty() ? ConstantFor(parts) : EffectFor(parts);
  if (!operation && !operands.empty())
    operation = ComputationFor(parts);
  if (!operation)
    throw std::invalid_argument("a sketch has the unknown word " + word);
  return operation;
}

} // namespace jlm::tests
