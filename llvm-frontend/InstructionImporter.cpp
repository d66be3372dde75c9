#include "llvm-frontend/InstructionImporter.hpp"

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
#include "llvm-frontend/CallImporter.hpp"
#include "rvsdg/Error.hpp"

#include <llvm/IR/InstVisitor.h>

namespace jlm::frontend {
namespace {

// The dialect numbers these as LLVM does.
static_assert(ir::Instruction::Xor - ir::Instruction::Add == static_cast<int>(BinaryKind::Xor));
static_assert(ir::Instruction::AddrSpaceCast - ir::Instruction::Trunc ==
              static_cast<int>(CastKind::AddrSpaceCast));
static_assert(ir::CmpInst::ICMP_SLE == static_cast<int>(Relation::Sle));

StackObject ObjectOf(const FunctionContext &context, const ir::AllocaInst &alloca) {
  StackObject object{context.module().TypeOf(alloca.getAllocatedType()).shared(),
                     alloca.getAlign().value(), alloca.getAddressSpace()};
  if (alloca.isUsedWithInAlloca())
    object.role = StackObject::Role::InAlloca;
  if (alloca.isSwiftError())
    object.role = StackObject::Role::SwiftError;
  return object;
}

/// Whether the address plainly names a whole object of that type, so that an access cannot trap.
bool NamesWholeObject(const ir::Value &address, const ir::Type *accessed) {
  if (const auto *alloca = dyn_cast<ir::AllocaInst>(&address))
    return alloca->isStaticAlloca() && !alloca->isArrayAllocation() &&
           alloca->getAllocatedType() == accessed;
  const auto *global = dyn_cast<ir::GlobalVariable>(&address);
  return global && !global->hasExternalWeakLinkage() && !global->isConstant() &&
         global->getValueType() == accessed;
}

class Importer : public ir::InstVisitor<Importer, SimpleNode *> {
public:
  explicit Importer(FunctionContext &context) : context_(context) {}

  SimpleNode *visitBinaryOperator(ir::BinaryOperator &i) {
    const BinaryOperation operation(static_cast<BinaryKind>(i.getOpcode() - ir::Instruction::Add),
                                    TypeOf(i));
    Outputs operands = OperandsOf(i);
    if (operation.MayTrap())
      operands[1] = &context_.BehindBarrier(*operands[1]);
    return &context_.Add(operation, std::move(operands));
  }
  SimpleNode *visitUnaryOperator(ir::UnaryOperator &i) {
    return Add(NegateOperation(TypeOf(i)), i);
  }
  SimpleNode *visitFreezeInst(ir::FreezeInst &i) { return Add(FreezeOperation(TypeOf(i)), i); }
  SimpleNode *visitCmpInst(ir::CmpInst &i) {
    return Add(CompareOperation(static_cast<Relation>(i.getPredicate()), OperandType(i, 0)), i);
  }
  SimpleNode *visitCastInst(ir::CastInst &i) {
    const auto kind = static_cast<CastKind>(i.getOpcode() - ir::Instruction::Trunc);
    return Add(CastOperation(kind, OperandType(i, 0), TypeOf(i)), i);
  }
  SimpleNode *visitSelectInst(ir::SelectInst &i) {
    return Add(SelectOperation(OperandType(i, 0), TypeOf(i)), i);
  }
  SimpleNode *visitGetElementPtrInst(ir::GetElementPtrInst &i) {
    return As<SimpleNode>(GetElementPtrOperation::Create(
                              context_.module().TypeOf(i.getSourceElementType()), OperandsOf(i))
                              .node());
  }

  SimpleNode *visitExtractValueInst(ir::ExtractValueInst &i) {
    return Add(ExtractValueOperation(OperandType(i, 0), i.getIndices().vec()), i);
  }
  SimpleNode *visitInsertValueInst(ir::InsertValueInst &i) {
    return Add(InsertValueOperation(TypeOf(i), i.getIndices().vec()), i);
  }
  SimpleNode *visitExtractElementInst(ir::ExtractElementInst &i) {
    return Add(ExtractElementOperation(OperandType(i, 0), OperandType(i, 1)), i);
  }
  SimpleNode *visitInsertElementInst(ir::InsertElementInst &i) {
    return Add(InsertElementOperation(TypeOf(i), OperandType(i, 2)), i);
  }
  SimpleNode *visitShuffleVectorInst(ir::ShuffleVectorInst &i) {
    return Add(ShuffleOperation(*As<VectorType>(OperandType(i, 0)), i.getShuffleMask().vec()), i);
  }

  SimpleNode *visitAllocaInst(ir::AllocaInst &i) {
    return Add(DynamicAllocaOperation(ObjectOf(context_, i), OperandType(i, 0)), i);
  }

  SimpleNode *visitLoadInst(ir::LoadInst &i) {
    if (i.isAtomic())
      return AddAtomic(AccessDetails(Atomic::Load, i, i.getOrdering()), i, OperandsOf(i));
    return AddAccess<LoadVolatileOperation, LoadNonVolatileOperation>(i, i.getType(), {});
  }
  SimpleNode *visitStoreInst(ir::StoreInst &i) {
    Output *value = &context_.ValueOf(*i.getValueOperand());
    if (i.isAtomic())
      return AddAtomic(AccessDetails(Atomic::Store, i, i.getOrdering()), i,
                       {&context_.ValueOf(*i.getPointerOperand()), value});
    return AddAccess<StoreVolatileOperation, StoreNonVolatileOperation>(
        i, i.getValueOperand()->getType(), {value});
  }
  SimpleNode *visitAtomicRMWInst(ir::AtomicRMWInst &i) {
    auto details = AccessDetails(Atomic::ReadModifyWrite, i, i.getOrdering());
    details.modification = ir::AtomicRMWInst::getOperationName(i.getOperation());
    return AddAtomic(details, i, OperandsOf(i));
  }
  SimpleNode *visitAtomicCmpXchgInst(ir::AtomicCmpXchgInst &i) {
    auto details = AccessDetails(Atomic::CompareExchange, i, i.getSuccessOrdering());
    details.failureOrdering = i.getFailureOrdering();
    details.isWeak = i.isWeak();
    return AddAtomic(details, i, OperandsOf(i));
  }
  SimpleNode *visitFenceInst(ir::FenceInst &i) {
    return AddAtomic({Atomic::Fence, i.getOrdering(), i.getSyncScopeID()}, i, {});
  }

  SimpleNode *visitCallBase(ir::CallBase &i) { return ImportCall(context_, i); }
  SimpleNode *visitVAArgInst(ir::VAArgInst &i) {
    return Add(VariadicArgumentOperation(OperandType(i, 0), TypeOf(i)), i);
  }
  SimpleNode *visitResumeInst(ir::ResumeInst &i) {
    return Add(ResumeOperation(OperandType(i, 0)), i);
  }
  SimpleNode *visitUnreachableInst(ir::UnreachableInst &i) {
    return Add(UnreachableOperation(), i);
  }

  static SimpleNode *visitInstruction(ir::Instruction &i) {
    throw rvsdg::Error(std::string("cannot convert the instruction ") + i.getOpcodeName());
  }

private:
  using Atomic = AtomicOperation::Kind;

  const Type &TypeOf(const ir::Value &value) const { return context_.TypeOf(value); }
  const Type &OperandType(const ir::User &user, unsigned index) const {
    return TypeOf(*user.getOperand(index));
  }

  Outputs OperandsOf(const ir::User &user) {
    Outputs operands;
    operands.reserve(user.getNumOperands());
    for (const ir::Value *operand : user.operand_values())
      operands.push_back(&context_.ValueOf(*operand));
    return operands;
  }

  SimpleNode *Add(const rvsdg::SimpleOperation &operation, const ir::User &user) {
    return &context_.Add(operation, OperandsOf(user));
  }

  template <class Volatile, class Plain>
  SimpleNode *AddAccess(const auto &access, ir::Type *accessed, Outputs operands) {
    const TypePtr type = context_.module().TypeOf(accessed).shared();
    const size_t alignment = access.getAlign().value();
    const uint32_t space = access.getPointerAddressSpace();
    Output &address = context_.ValueOf(*access.getPointerOperand());
    const bool isSafe =
        access.isVolatile() || NamesWholeObject(*access.getPointerOperand(), accessed);
    operands.insert(operands.begin(), isSafe ? &address : &context_.BehindBarrier(address));
    if (access.isVolatile())
      return &context_.Add(Volatile(type, 1, alignment, space), std::move(operands));
    return &context_.Add(Plain(type, 1, alignment, space), std::move(operands));
  }

  static AtomicOperation::Details AccessDetails(Atomic kind, const auto &access,
                                                ir::AtomicOrdering ordering) {
    return {kind, ordering, access.getSyncScopeID(), access.getAlign().value(),
            access.isVolatile()};
  }

  SimpleNode *AddAtomic(const AtomicOperation::Details &details, const ir::Instruction &i,
                        const Outputs &operands) {
    const Types results = i.getType()->isVoidTy() ? Types() : Types{TypeOf(i).shared()};
    return &context_.Add(AtomicOperation(details, TypesOf(operands), results), operands);
  }

  FunctionContext &context_;
};

void Describe(FunctionContext &context, SimpleNode &node, const ir::Instruction &instruction) {
  node.annotations = context.module().AnnotationsOf(instruction);
  if (!instruction.getType()->isVoidTy())
    context.Define(instruction, node.output(0));
}

} // namespace

SimpleNode *ImportInstruction(FunctionContext &context, const ir::Instruction &instruction) {
  SimpleNode *node = Importer(context).visit(const_cast<ir::Instruction &>(instruction));
  if (node)
    Describe(context, *node, instruction);
  return node;
}

Output &ImportStaticAlloca(FunctionContext &context, const ir::AllocaInst &alloca) {
  Output &count = context.ValueOf(*alloca.getArraySize());
  SimpleNode &node = SimpleNode::Create(
      count.region(), AllocaOperation(ObjectOf(context, alloca), count.type()), {&count});
  Describe(context, node, alloca);
  return AllocaOperation::State(node);
}

} // namespace jlm::frontend
