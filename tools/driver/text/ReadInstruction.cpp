// The operations that are neither constants nor calls, by their first word.

#include "jlm/llvm/ir/Custom.hpp"
#include "jlm/llvm/ir/operators/Access.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Atomic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Markers.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "tools/driver/text/OperationLine.hpp"

#include <fmt/core.h>
#include <llvm/IR/Instructions.h>

namespace jlm::driver::text {
namespace {

using rvsdg::Error;
using std::make_unique;
using Line = OperationLine;
using Atomic = AtomicOperation::Kind;

template <class Expected>
const Expected &OperandAs(const Line &line, size_t index, std::string_view what) {
  const auto *type = As<Expected>(line.Operand(index));
  if (!type)
    throw Error(fmt::format("expected {} as operand {}, but got {}", what, index,
                            line.Operand(index).debug_string()));
  return *type;
}

const Type &IndexOperand(const Line &line, size_t index) {
  return OperandAs<IntegerType>(line, index, "an integer");
}

size_t NumMemoryStates(const Line &line) {
  if (line.states().numMemoryStates == 0)
    throw Error("expected a memory state as the last operand");
  return line.states().numMemoryStates;
}

/// Without one, it is that of the type.
uint64_t ReadAlignmentOf(const Line &line, const Type &type) {
  if (!line.part.Export(type)->isSized())
    throw Error("expected a type that memory can hold, but got " + type.debug_string());
  return line.tokens.Take("align") ? ReadAlignment(line.tokens)
                                   : line.part.graph().layout().AlignmentOf(type);
}

ir::AtomicOrdering ReadOrdering(Scanner &tokens) {
  using enum ir::AtomicOrdering;
  for (const auto ordering :
       {Unordered, Monotonic, Acquire, Release, AcquireRelease, SequentiallyConsistent}) {
    if (tokens.Take(toIRString(ordering)))
      return ordering;
  }
  tokens.FailExpecting("an ordering such as seq_cst");
}

std::string ReadModification(Scanner &tokens) {
  using Update = ir::AtomicRMWInst;
  for (const unsigned each : ir::seq_inclusive<unsigned>(Update::FIRST_BINOP, Update::LAST_BINOP)) {
    if (const ir::StringRef name = Update::getOperationName(Update::BinOp(each)); tokens.Take(name))
      return name.str();
  }
  tokens.FailExpecting("a modification such as add or xchg");
}

OwnedOperation ReadAtomic(Line &line, Atomic kind) {
  AtomicOperation::Details own{kind, {}, ir::SyncScope::System};
  own.isWeak = kind == Atomic::CompareExchange && line.tokens.Take("weak");
  own.isVolatile = kind != Atomic::Fence && line.tokens.Take("volatile");
  if (kind == Atomic::ReadModifyWrite)
    own.modification = ReadModification(line.tokens);
  own.ordering = ReadOrdering(line.tokens);
  if (kind == Atomic::CompareExchange)
    own.failureOrdering = ReadOrdering(line.tokens);

  Types operands;
  Types results;
  if (kind != Atomic::Fence) {
    const TypePtr value = (kind == Atomic::Load ? line.Result() : line.Operand(1)).shared();
    operands.push_back(PointerTypeIn(AddressSpaceOf(line.Operand(0))));
    operands.resize(kind == Atomic::Load ? 1 : kind == Atomic::CompareExchange ? 3 : 2, value);
    if (kind == Atomic::CompareExchange)
      results.push_back(StructType::Create({value, BoolType().shared()}));
    else if (kind != Atomic::Store)
      results.push_back(value);
    own.alignment = ReadAlignmentOf(line, *value);
  }
  ReadDetails(line.details, [&] {
    if (kind != Atomic::Fence && line.details.Take("align"))
      own.alignment = ReadAlignment(line.details);
    else if (line.details.Take("syncscope"))
      own.scope = line.part.SyncScopeNamed(line.details.Bytes());
    else
      return false;
    return true;
  });
  return make_unique<AtomicOperation>(std::move(own), std::move(operands), std::move(results));
}

template <class Plain, class Volatile, Atomic Kind>
OwnedOperation ReadAccess(Line &line) {
  if (line.tokens.Take("atomic"))
    return ReadAtomic(line, Kind);
  const bool isVolatile = line.tokens.Take("volatile");
  const uint32_t space = AddressSpaceOf(line.Operand(0));
  const TypePtr type = (Kind == Atomic::Load ? line.Result() : line.Operand(1)).shared();
  const uint64_t alignment = ReadAlignmentOf(line, *type);
  if (isVolatile)
    return make_unique<Volatile>(type, NumMemoryStates(line), alignment, space);
  // A load of what never changes needs no state.
  return make_unique<Plain>(
      type, Kind == Atomic::Load ? line.states().numMemoryStates : NumMemoryStates(line), alignment,
      space);
}

template <class Alloca>
OwnedOperation ReadAlloca(Line &line) {
  StackObject object{line.types.ReadValueType(line.tokens), 1};
  object.alignment = ReadAlignmentOf(line, *object.type);
  object.addressSpace =
      AddressSpaceOf(line.Result(PointerTypeIn(line.part.graph().layout().StackAddressSpace())));
  ReadDetails(line.details, [&] { return TakeOneOf(line.details, StackRoleNames, object.role); });
  return make_unique<Alloca>(std::move(object), IndexOperand(line, 0));
}

OwnedOperation ReadComparison(Line &line, Relation first, Relation last) {
  for (auto relation = static_cast<unsigned>(first); relation <= static_cast<unsigned>(last);
       ++relation) {
    if (line.tokens.Take(ir::CmpInst::getPredicateName(ir::CmpInst::Predicate(relation))))
      return make_unique<CompareOperation>(static_cast<Relation>(relation), line.Operand(0));
  }
  line.tokens.FailExpecting(IsOnFloats(first) ? "a relation such as olt"
                                              : "a relation such as slt");
}

OwnedOperation ReadAddress(Line &line) {
  const TypePtr element = line.types.ReadValueType(line.tokens);
  if (!line.part.Export(*element)->isSized())
    throw Error("expected a type with a size, but got " + element->debug_string());
  const Type &base = line.Operand(0);
  AddressSpaceOf(Is<VectorType>(base) ? ElementType(base, 0) : base);
  auto address = make_unique<GetElementPtrOperation>(*element, line.operands);
  for (const TypePtr &operand : line.operands) {
    if (Is<VectorType>(*operand) &&
        WithShapeOf(*operand, BoolType()) != WithShapeOf(*address->result(0), BoolType()))
      throw Error("the vectors among the operands differ in length");
  }
  return address;
}

template <class Operation>
OwnedOperation ReadPath(Line &line) {
  ElementPath path;
  const Type *part = &line.Operand(0);
  line.tokens.Expect("[");
  do {
    const auto *array = As<ArrayType>(*part);
    path.push_back(ReadSmallNumber(line.tokens));
    if (Is<VectorType>(*part) || (array && path.back() >= array->length()))
      throw Error(fmt::format("expected a struct or an array with an element {}, but got {}",
                              path.back(), part->debug_string()));
    part = &ElementType(*part, path.back());
  } while (!line.tokens.Take("]"));
  return make_unique<Operation>(line.Operand(0), path);
}

OwnedOperation ReadShuffle(Line &line) {
  const auto &vector = OperandAs<VectorType>(line, 0, "a vector");
  const uint64_t last = vector.IsScalable() ? 0 : (2ULL * vector.length()) - 1;
  std::vector<int> mask;
  line.tokens.Expect("[");
  do {
    mask.push_back(line.tokens.Take("-1") ? -1
                                          : static_cast<int>(ReadNumberUpTo(
                                                line.tokens, std::min<uint64_t>(last, INT_MAX))));
  } while (!line.tokens.Take("]"));
  return make_unique<ShuffleOperation>(vector, mask);
}

OwnedOperation ReadSplit(Line &line) {
  std::vector<std::string> names;
  while (line.tokens.Peek() == "{")
    names.emplace_back(TakeStateName(line.tokens));
  if (!names.empty())
    return make_unique<MemoryStateSplitOperation>(
        MemoryStateSplitOperation::Named(std::move(names)));
  std::vector<MemoryId> parts;
  while (line.tokens.Take("#"))
    parts.push_back(line.tokens.Number());
  return make_unique<MemoryStateSplitOperation>(line.results.size(), std::move(parts));
}

template <LifetimeOperation::Event Event>
OwnedOperation ReadLifetime(Line &line) {
  return make_unique<LifetimeOperation>(Event, OperandAs<PointerType>(line, 0, "an address"),
                                        NumMemoryStates(line));
}

OwnedOperation ReadNegation(Line &line) {
  const Type &type = line.Operand(0);
  if (!Is<FloatType>(Is<VectorType>(type) ? ElementType(type, 0) : type))
    throw Error("fneg: it is not defined on " + type.debug_string());
  return make_unique<NegateOperation>(type);
}

template <class Operation>
OwnedOperation ReadNullary(Line & /*line*/) {
  return make_unique<Operation>();
}
template <class Operation>
OwnedOperation ReadUnary(Line &line) {
  return make_unique<Operation>(line.Operand(0));
}
template <class Operation>
OwnedOperation ReadConversion(Line &line) {
  return make_unique<Operation>(line.Operand(0), line.Result());
}
template <class Operation>
OwnedOperation ReadCombination(Line &line) {
  return make_unique<Operation>(line.operands.size());
}
template <class Operation, size_t Index>
OwnedOperation ReadLane(Line &line) {
  return make_unique<Operation>(OperandAs<VectorType>(line, 0, "a vector"),
                                IndexOperand(line, Index));
}

using Readers = ir::StringMap<std::function<OwnedOperation(Line &)>>;

/// Arithmetic and conversions have their names from the table of operations.
void AddFamilies(Readers &readers) {
  for (const unsigned each : ir::seq_inclusive(0U, static_cast<unsigned>(BinaryKind::Xor))) {
    const auto kind = static_cast<BinaryKind>(each);
    readers[InfoOf(kind).name] = [kind](Line &line) {
      return make_unique<BinaryOperation>(kind, line.Operand(0));
    };
  }
  for (const unsigned each :
       ir::seq_inclusive(0U, static_cast<unsigned>(CastKind::AddrSpaceCast))) {
    const auto kind = static_cast<CastKind>(each);
    readers[InfoOf(kind).name] = [kind](Line &line) {
      return make_unique<CastOperation>(kind, line.Operand(0), line.Result());
    };
  }
}

Readers MakeReaders() {
  using Event = LifetimeOperation::Event;
  Readers readers{
      {"icmp", [](Line &line) { return ReadComparison(line, Relation::Eq, Relation::Sle); }},
      {"fcmp", [](Line &line) { return ReadComparison(line, Relation::FFalse, Relation::FTrue); }},
      {"select",
       [](Line &line) { return make_unique<SelectOperation>(line.Operand(0), line.Operand(1)); }},
      {"fneg", ReadNegation},
      {"freeze", ReadUnary<FreezeOperation>},
      {"gep", ReadAddress},
      {"extractvalue", ReadPath<ExtractValueOperation>},
      {"insertvalue", ReadPath<InsertValueOperation>},
      {"extractelement", ReadLane<ExtractElementOperation, 1>},
      {"insertelement", ReadLane<InsertElementOperation, 2>},
      {"shufflevector", ReadShuffle},
      {"load", ReadAccess<LoadNonVolatileOperation, LoadVolatileOperation, Atomic::Load>},
      {"store", ReadAccess<StoreNonVolatileOperation, StoreVolatileOperation, Atomic::Store>},
      {"atomicrmw", [](Line &line) { return ReadAtomic(line, Atomic::ReadModifyWrite); }},
      {"cmpxchg", [](Line &line) { return ReadAtomic(line, Atomic::CompareExchange); }},
      {"fence", [](Line &line) { return ReadAtomic(line, Atomic::Fence); }},
      {"alloca", ReadAlloca<AllocaOperation>},
      {"dynamic",
       [](Line &line) {
         line.tokens.Expect("alloca");
         return ReadAlloca<DynamicAllocaOperation>(line);
       }},
      {"lifetime.start", ReadLifetime<Event::Start>},
      {"lifetime.end", ReadLifetime<Event::End>},
      {"va_arg", ReadConversion<VariadicArgumentOperation>},
      {"view", ReadConversion<ViewOperation>},
      {"iobarrier", ReadUnary<IOBarrierOperation>},
      {"phi-flags", ReadUnary<PhiFlagsOperation>},
      {"merge", ReadCombination<MemoryStateMergeOperation>},
      {"join", ReadCombination<MemoryStateJoinOperation>},
      {"split", ReadSplit},
      {"resume", ReadUnary<ResumeOperation>},
      {"unreachable", ReadNullary<UnreachableOperation>},
      {"may-not-end", ReadNullary<MayNotEndOperation>},
      {"jump", ReadNullary<JumpOperation>},
  };
  AddFamilies(readers);
  return readers;
}

} // namespace

OwnedOperation ReadInstruction(Line &line) {
  static const Readers readers = MakeReaders();
  const auto reader = readers.find(line.tokens.Peek());
  if (reader == readers.end())
    return nullptr;
  line.tokens.Next();
  return reader->second(line);
}

} // namespace jlm::driver::text
