#include "llvm-frontend/Locals.hpp"

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "llvm-frontend/InstructionImporter.hpp"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>

namespace jlm::frontend {
namespace {

bool IsPromotable(const ir::AllocaInst &alloca) {
  const auto isPlainUse = [&](const ir::Use &use) {
    const auto *user = cast<ir::Instruction>(use.getUser());
    if (const auto *load = dyn_cast<ir::LoadInst>(user))
      return load->isSimple() && load->getType() == alloca.getAllocatedType();
    if (const auto *store = dyn_cast<ir::StoreInst>(user))
      return store->isSimple() && use.getOperandNo() == ir::StoreInst::getPointerOperandIndex() &&
             store->getValueOperand()->getType() == alloca.getAllocatedType();
    return user->isLifetimeStartOrEnd();
  };
  return !alloca.isArrayAllocation() && ir::all_of(alloca.uses(), isPlainUse);
}

DebugRecord::Kind KindOf(const ir::DbgVariableRecord &record) {
  if (record.isDbgDeclare())
    return DebugRecord::Kind::Declare;
  if (record.isDbgAssign())
    return DebugRecord::Kind::Assign;
  return record.isDbgDeclareValue() ? DebugRecord::Kind::DeclareValue : DebugRecord::Kind::Value;
}

} // namespace

Locals::Locals(FunctionContext &context, const ir::Function &function, bool promote)
    : context_(context) {
  Outputs states;
  for (const ir::Instruction &instruction : function.getEntryBlock()) {
    const auto *alloca = dyn_cast<ir::AllocaInst>(&instruction);
    if (!alloca || !alloca->isStaticAlloca())
      continue;
    if (promote && IsPromotable(*alloca))
      Promote(*alloca);
    else
      states.push_back(&ImportStaticAlloca(context, *alloca));
  }
  rvsdg::StructuredBuilder &builder = context.builder();
  if (!states.empty()) {
    states.push_back(&builder.Read(context.memory_state()));
    builder.Write(context.memory_state(), *MemoryStateMergeOperation::Create(states));
  }

  builder.onJoin = [this](Variable variable, Output &join) {
    const auto local = promoted_.find(variable);
    if (local != promoted_.end())
      Describe(local->second, join, join.node() ? join.node()->notes : join.region().notes, true);
  };
}

void Locals::Promote(const ir::AllocaInst &alloca) {
  const Type &type = context_.module().TypeOf(alloca.getAllocatedType());
  Promoted local{context_.builder().Declare(type), alloca.getName()};
  context_.builder().Write(local.variable, UndefOperation(type));
  for (const ir::DbgVariableRecord *declaration :
       ir::findDVRDeclares(const_cast<ir::AllocaInst *>(&alloca))) {
    // Any other expression computes with the address, which is gone.
    const ir::DIExpression *expression = declaration->getExpression();
    if (expression->isComplex() && !expression->isDeref())
      continue;
    const DebugRecord &record = context_.module().graph().AddDebugRecord(
        {DebugRecord::Kind::Value, declaration->getVariable(), expression, false, {nullptr}});
    local.descriptions.emplace_back(&record, declaration->getDebugLoc().get());
  }
  variables_[&alloca] = local.variable;
  promoted_.try_emplace(local.variable, local);
}

const Locals::Promoted *Locals::Find(const ir::Value *address) const {
  const auto found = variables_.find(address);
  return found == variables_.end() ? nullptr : &promoted_.find(found->second)->second;
}

bool Locals::Absorb(const ir::Instruction &instruction) {
  if (const auto *alloca = dyn_cast<ir::AllocaInst>(&instruction))
    return alloca->isStaticAlloca();
  const Promoted *local =
      Find(instruction.isLifetimeStartOrEnd() ? instruction.getOperand(0)
                                              : ir::getLoadStorePointerOperand(&instruction));
  if (!local)
    return false;

  rvsdg::StructuredBuilder &builder = context_.builder();
  if (const auto *store = dyn_cast<ir::StoreInst>(&instruction)) {
    Output &value = context_.ValueOf(*store->getValueOperand());
    builder.Write(local->variable, value);
    Describe(*local, value, builder.region().NotesBefore(nullptr), false);
    Report(instruction, value);
  } else if (isa<ir::LoadInst>(instruction)) {
    Output &value = builder.Read(local->variable);
    if (value.name().empty() && !ConstantOperationOf(value))
      value.SetName(local->name);
    context_.Define(instruction, value);
    Report(instruction, value);
  } else if (cast<ir::CallBase>(instruction).getIntrinsicID() == ir::Intrinsic::lifetime_start) {
    const auto *alloca = cast<ir::AllocaInst>(instruction.getOperand(0));
    builder.Write(local->variable,
                  UndefOperation(context_.module().TypeOf(alloca->getAllocatedType())));
  } else {
    builder.Forget(local->variable);
  }
  return true;
}

void Locals::Report(const ir::Instruction &access, const Output &value) const {
  if (const PromotionHandler &handler = context_.module().onPromotion)
    handler(access, value);
}

void Locals::Describe(const Promoted &local, Output &value, rvsdg::NoteList &notes, bool atStart) {
  Output *operand = &value;
  if (value.name().empty() && !ConstantOperationOf(value))
    value.SetName(local.name);
  for (const auto &[record, location] : local.descriptions) {
    rvsdg::Note &note =
        rvsdg::Note::Create(value.region().arena(), record, location, {&operand, 1});
    if (atStart)
      notes.Prepend(note);
    else
      notes.Append(note);
  }
}

void Locals::ImportDebugRecords(const ir::Instruction &instruction) {
  for (const ir::DbgRecord &source : instruction.getDbgRecordRange()) {
    if (const auto *label = dyn_cast<ir::DbgLabelRecord>(&source))
      AddNote({DebugRecord::Kind::Label, label->getLabel()}, source, {});
    else
      ImportVariableRecord(cast<ir::DbgVariableRecord>(source));
  }
}

void Locals::ImportVariableRecord(const ir::DbgVariableRecord &source) {
  DebugRecord record{KindOf(source), source.getVariable(), source.getExpression(),
                     source.hasArgList()};
  ir::SmallVector<const ir::Value *> operands(source.location_ops());
  if (operands.empty() && !source.hasArgList())
    operands.push_back(nullptr);
  if (source.isDbgDeclare() && !operands.empty() && Find(operands[0]))
    return;
  if (source.isDbgAssign()) {
    record.assignId = source.getAssignID();
    record.addressExpression = source.getAddressExpression();
    operands.push_back(source.getAddress());
  }
  Outputs values;
  for (const ir::Value *operand : operands) {
    record.constants.push_back(ir::isa_and_nonnull<ir::Constant>(operand) ? operand : nullptr);
    values.push_back(operand ? context_.DefinitionOf(*operand) : nullptr);
  }
  AddNote(std::move(record), source, values);
}

void Locals::AddNote(DebugRecord record, const ir::DbgRecord &source, const Outputs &values) {
  Region &region = context_.builder().region();
  const DebugRecord &subject = context_.module().graph().AddDebugRecord(std::move(record));
  region.NotesBefore(nullptr).Append(
      rvsdg::Note::Create(region.arena(), &subject, source.getDebugLoc().get(), values));
}

} // namespace jlm::frontend
