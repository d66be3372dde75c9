#include "llvm-backend/InstructionExporter.hpp"

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Atomic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "llvm-backend/Annotations.hpp"
#include "rvsdg/Error.hpp"

#include <llvm/IR/Intrinsics.h>

namespace jlm::backend {
namespace {

ir::AtomicRMWInst::BinOp ModificationNamed(const std::string &name) {
  for (const auto modification :
       ir::seq_inclusive<unsigned>(ir::AtomicRMWInst::FIRST_BINOP, ir::AtomicRMWInst::LAST_BINOP)) {
    if (ir::AtomicRMWInst::getOperationName(ir::AtomicRMWInst::BinOp(modification)) == name)
      return ir::AtomicRMWInst::BinOp(modification);
  }
  throw rvsdg::Error("LLVM has no atomicrmw " + name);
}

struct Exporter {
  ModuleExporter &module;
  SimpleNode &node;
  Operands operands;
  ir::ArrayRef<ir::BasicBlock *> successors;

  /// Calls `Make` for the first of `Ops` that the operation is.
  template <class... Ops>
  ir::Value *Dispatch() {
    ir::Value *value = nullptr;
    ((value = !value && Is<Ops>(&node) ? Make(*As<Ops>(&node)) : value), ...);
    if (!value)
      throw rvsdg::Error("LLVM has no instruction for " + node.operation().debug_string());
    return value;
  }

  ir::Type *ResultType() { return module.TypeOf(node.output(0).type()); }

  ir::Value *Make(const BinaryOperation &operation) {
    return ir::BinaryOperator::Create(
        ir::Instruction::BinaryOps(ir::Instruction::Add + operation.variant()), operands[0],
        operands[1]);
  }
  ir::Value *Make(const CompareOperation &operation) {
    return ir::CmpInst::Create(
        operation.IsFloatingPoint() ? ir::Instruction::FCmp : ir::Instruction::ICmp,
        ir::CmpInst::Predicate(operation.variant()), operands[0], operands[1]);
  }
  ir::Value *Make(const CastOperation &operation) {
    return ir::CastInst::Create(
        ir::Instruction::CastOps(ir::Instruction::Trunc + operation.variant()), operands[0],
        ResultType());
  }
  ir::Value *Make(const NegateOperation & /*op*/) {
    return ir::UnaryOperator::CreateFNeg(operands[0]);
  }
  ir::Value *Make(const FreezeOperation & /*op*/) { return new ir::FreezeInst(operands[0]); }
  ir::Value *Make(const SelectOperation & /*op*/) {
    return ir::SelectInst::Create(operands[0], operands[1], operands[2]);
  }

  ir::Value *Make(const GetElementPtrOperation &operation) {
    ir::Type *type = module.TypeOf(operation.element_type());
    auto *base = dyn_cast<ir::Constant>(operands[0]);
    if (base && isa<ir::GlobalValue, ir::ConstantExpr>(base) && !type->isScalableTy() &&
        ir::all_of(operands.drop_front(), ir::IsaPred<ir::ConstantInt>))
      return ir::ConstantExpr::getGetElementPtr(type, base, operands.drop_front(),
                                                AddressFlags(node.annotations.flags));
    return ir::GetElementPtrInst::Create(type, operands[0], operands.drop_front());
  }

  ir::Value *Make(const ExtractValueOperation &operation) {
    return ir::ExtractValueInst::Create(operands[0], operation.path());
  }
  ir::Value *Make(const InsertValueOperation &operation) {
    return ir::InsertValueInst::Create(operands[0], operands[1], operation.path());
  }
  ir::Value *Make(const ExtractElementOperation & /*op*/) {
    return ir::ExtractElementInst::Create(operands[0], operands[1]);
  }
  ir::Value *Make(const InsertElementOperation & /*op*/) {
    return ir::InsertElementInst::Create(operands[0], operands[1], operands[2]);
  }
  ir::Value *Make(const ShuffleOperation &operation) {
    return new ir::ShuffleVectorInst(operands[0], operands[1], operation.mask());
  }

  ir::Value *Make(const AllocaOperation &operation) { return MakeAlloca(operation.object()); }
  ir::Value *Make(const DynamicAllocaOperation &operation) {
    return MakeAlloca(operation.object());
  }
  ir::Value *MakeAlloca(const StackObject &object) {
    auto *alloca = new ir::AllocaInst(module.TypeOf(*object.type), object.addressSpace, operands[0],
                                      ir::Align(object.alignment));
    alloca->setUsedWithInAlloca(object.role == StackObject::Role::InAlloca);
    alloca->setSwiftError(object.role == StackObject::Role::SwiftError);
    return alloca;
  }
  ir::Value *Make(const LifetimeOperation &operation) {
    const auto marker = operation.event() == LifetimeOperation::Event::Start
                            ? ir::Intrinsic::lifetime_start
                            : ir::Intrinsic::lifetime_end;
    return ir::CallInst::Create(
        ir::Intrinsic::getOrInsertDeclaration(&module.target(), marker, operands[0]->getType()),
        operands);
  }

  ir::Value *Make(const LoadNonVolatileOperation &load) {
    return MakeLoad(load.GetAlignment(), false);
  }
  ir::Value *Make(const LoadVolatileOperation &load) { return MakeLoad(load.GetAlignment(), true); }
  ir::LoadInst *MakeLoad(size_t alignment, bool isVolatile) {
    return new ir::LoadInst(ResultType(), operands[0], "", isVolatile, ir::Align(alignment));
  }
  ir::Value *Make(const StoreNonVolatileOperation &store) {
    return MakeStore(store.GetAlignment(), false);
  }
  ir::Value *Make(const StoreVolatileOperation &store) {
    return MakeStore(store.GetAlignment(), true);
  }
  ir::StoreInst *MakeStore(size_t alignment, bool isVolatile) {
    return new ir::StoreInst(operands[1], operands[0], isVolatile, ir::Align(alignment));
  }

  ir::Value *Make(const AtomicOperation &operation) {
    const AtomicOperation::Details &d = operation.details();
    const auto ordered = [&](auto *access) {
      access->setAtomic(d.ordering, d.scope);
      return access;
    };
    switch (d.kind) {
    case AtomicOperation::Kind::Load: return ordered(MakeLoad(d.alignment, d.isVolatile));
    case AtomicOperation::Kind::Store: return ordered(MakeStore(d.alignment, d.isVolatile));
    case AtomicOperation::Kind::ReadModifyWrite: {
      auto *update =
          new ir::AtomicRMWInst(ModificationNamed(d.modification), operands[0], operands[1],
                                ir::Align(d.alignment), d.ordering, d.scope);
      update->setVolatile(d.isVolatile);
      return update;
    }
    case AtomicOperation::Kind::CompareExchange: {
      auto *exchange =
          new ir::AtomicCmpXchgInst(operands[0], operands[1], operands[2], ir::Align(d.alignment),
                                    d.ordering, d.failureOrdering, d.scope);
      exchange->setVolatile(d.isVolatile);
      exchange->setWeak(d.isWeak);
      return exchange;
    }
    case AtomicOperation::Kind::Fence: break;
    }
    return new ir::FenceInst(module.context(), d.ordering, d.scope);
  }

  ir::Value *Make(const CallOperation &operation) {
    const CallSite &site = operation.site();
    auto *type = cast<ir::FunctionType>(module.TypeOf(*site.type));
    const Operands arguments = operands.slice(1, CallOperation::Arguments(node).size());
    Operands rest = operands.drop_front(1 + arguments.size());
    ir::SmallVector<ir::OperandBundleDef, 0> bundles;
    for (const auto &[tag, count] : site.bundles) {
      bundles.emplace_back(tag, rest.take_front(count));
      rest = rest.drop_front(count);
    }
    ir::CallBase *call = nullptr;
    if (operation.landing_pad()) {
      call = ir::InvokeInst::Create(type, operands[0], successors[CallOperation::Returned],
                                    successors[CallOperation::Unwound], arguments, bundles);
    } else {
      call = ir::CallInst::Create(type, operands[0], arguments, bundles);
      cast<ir::CallInst>(call)->setTailCallKind(static_cast<ir::CallInst::TailCallKind>(site.tail));
    }
    call->setCallingConv(site.callingConvention);
    call->setAttributes(module.AttributesOf(site.attributes));
    return call;
  }
  ir::Value *Make(const VariadicArgumentOperation & /*op*/) {
    return new ir::VAArgInst(operands[0], ResultType());
  }
  ir::Value *Make(const ResumeOperation & /*op*/) { return ir::ResumeInst::Create(operands[0]); }
  ir::Value *Make(const UnreachableOperation & /*op*/) {
    return new ir::UnreachableInst(module.context());
  }
};

} // namespace

ir::Value *ExportNode(ModuleExporter &module, SimpleNode &node, Operands operands,
                      ir::ArrayRef<ir::BasicBlock *> successors) {
  return Exporter{module, node, operands, successors}
      .Dispatch<LoadNonVolatileOperation, StoreNonVolatileOperation, GetElementPtrOperation,
                BinaryOperation, CallOperation, CompareOperation, CastOperation, LifetimeOperation,
                AllocaOperation, SelectOperation, ExtractValueOperation, InsertValueOperation,
                NegateOperation, FreezeOperation, ExtractElementOperation, InsertElementOperation,
                ShuffleOperation, LoadVolatileOperation, StoreVolatileOperation, AtomicOperation,
                DynamicAllocaOperation, VariadicArgumentOperation, ResumeOperation,
                UnreachableOperation>();
}

ir::LandingPadInst *ExportLandingPad(ModuleExporter &module, const Node &invoke) {
  const LandingPad &pad = As<CallOperation>(&invoke)->landing_pad().value();
  auto *instruction =
      ir::LandingPadInst::Create(module.TypeOf(*pad.exceptionType), pad.clauses.size());
  instruction->setCleanup(pad.isCleanup);
  for (const Handle clause : pad.clauses)
    instruction->addClause(cast<ir::Constant>(FromHandle<ir::Value>(clause)));
  Annotate(module.metadata(), *instruction, {.location = invoke.annotations.location});
  return instruction;
}

} // namespace jlm::backend
