#include "tools/driver/text/DetailWriter.hpp"

#include "jlm/llvm/ir/TidyBlocks.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Atomic.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"

#include <fmt/format.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InlineAsm.h>

namespace jlm::driver::text {
namespace {

using backend::FromHandle;
using rvsdg::DetailList;
using rvsdg::QuoteBytes;
using Kind = DebugRecord::Kind;

const StackObject *StackObjectOf(const rvsdg::Operation &operation) {
  if (const auto *alloca = As<AllocaOperation>(operation))
    return &alloca->object();
  const auto *dynamic = As<DynamicAllocaOperation>(operation);
  return dynamic ? &dynamic->object() : nullptr;
}

void AddCases(const Node &branch, DetailList &details) {
  const auto &own = static_cast<const rvsdg::BranchOperation &>(branch.operation()).selector();
  if (own.Key() == UsualSelector(branch).Key())
    return;
  std::string &text = details.Add("cases");
  for (const auto &[value, arm] : own.cases())
    text += fmt::format(" {}", value);
  if (own.default_arm())
    text += " default";
}

const DebugRecord &RecordOf(const rvsdg::Note &note) {
  return *static_cast<const DebugRecord *>(note.subject);
}

} // namespace

void AddSwitches(const Switches &own, const Switches &usual, DetailList &details) {
  for (const auto &[each, normal] : ir::zip(own, usual)) {
    if (*each.value != *normal.value)
      details.Add(*each.value ? "" : SwitchOffPrefix) += each.name;
  }
}

DetailWriter::DetailWriter(LlvmPartWriter &part) : part_(part) {
  part.module().getMDKindNames(kindNames_);
}

std::string DetailWriter::Spell(const Type &type) {
  part_.Mention(type);
  return type.debug_string();
}

std::string DetailWriter::Spell(const rvsdg::Operation &operation) {
  for (const Symbol *symbol : SymbolsNamedBy(operation))
    part_.Mention(*symbol);
  if (const auto *address = As<GetElementPtrOperation>(operation))
    part_.Mention(address->element_type());
  else if (const StackObject *object = StackObjectOf(operation))
    part_.Mention(*object->type);
  const auto *data = As<DataOperation>(operation);
  return data ? data->Spell(SIZE_MAX) : operation.debug_string();
}

void DetailWriter::AddDetails(const Node &node, DetailList details) {
  if (Is<SimpleNode>(&node))
    AddOperation(node.operation(), details);
  else if (Is<rvsdg::GammaNode>(&node) || Is<rvsdg::ThetaNode>(&node))
    AddCases(node, details);
  AddAnnotations(node, details);
}

void DetailWriter::AddOperation(const rvsdg::Operation &operation, DetailList &details) {
  if (const auto *call = As<CallOperation>(operation)) {
    if (call->landing_pad() && call->site().tail != TailCall::None)
      details.Add(TailCallNames[static_cast<size_t>(call->site().tail)]);
    AddCall(*call, details);
  } else if (const auto *routine = As<blas::BlasOperation>(operation)) {
    AddBlas(*routine, details);
  } else if (const auto *foreign = As<ForeignValueOperation>(operation)) {
    AddForeignValue(foreign->value(), details);
  } else if (const auto *atomic = As<AtomicOperation>(operation)) {
    const AtomicOperation::Details &own = atomic->details();
    if (own.kind != AtomicOperation::Kind::Fence)
      details.Add("align ") += std::to_string(own.alignment);
    if (own.scope != ir::SyncScope::System)
      details.Add("syncscope ") +=
          QuoteBytes(part_.module().getContext().getSyncScopeName(own.scope).value_or(""));
  } else if (const StackObject *object = StackObjectOf(operation)) {
    if (object->role != StackObject::Role::Plain)
      details.Add(StackRoleNames[static_cast<size_t>(object->role)]);
  }
}

void DetailWriter::AddCall(const CallOperation &call, DetailList &details) {
  CallSite site = call.site();
  if (site.attributes)
    details.Add("attributes ") +=
        std::to_string(part_.NumberOf(*site.attributes, *TypeAsCalled(call)));
  if (site.type->IsVariadic())
    details.Add("variadic ") += std::to_string(site.type->parameters().size());
  if (site.callingConvention != 0)
    details.Add("cc ") += std::to_string(site.callingConvention);
  if (site.inlineHint != InlineHint::None)
    details.Add(InlineHintNames[static_cast<size_t>(site.inlineHint)]);
  for (const auto &[tag, count] : site.bundles)
    details.Add("bundle ") += fmt::format("{} {}", QuoteBytes(tag), count);
  CallSite usual = UsualSite(site.effects.states(), site.attributes);
  AddSwitches(SwitchesOf(site), SwitchesOf(usual), details);
  if (const std::optional<LandingPad> &pad = call.landing_pad()) {
    if (pad->isCleanup)
      details.Add("cleanup");
    for (const Handle clause : pad->clauses)
      part_.WriteValue(clause, details.Add("clause "));
  }
}

void DetailWriter::AddBlas(const blas::BlasOperation &routine, DetailList &details) {
  const CallOperation &call = routine.call();
  if (routine.function().isFortran)
    details.Add("fortran");
  if (routine.modes() && !routine.routine().IsProduct())
    details.Add("resolved");
  if (const auto type = TypeAsCalled(call); type != routine.function().Signature())
    details.Add("type ") += Spell(*type);
  if (call.landing_pad())
    details.Add("invoke");
  if (call.site().tail != TailCall::None)
    details.Add(TailCallNames[static_cast<size_t>(call.site().tail)]);
  AddCall(call, details);
}

void DetailWriter::AddForeignValue(Handle value, DetailList &details) {
  const auto *assembly = dyn_cast<ir::InlineAsm>(FromHandle<ir::Value>(value));
  if (!assembly)
    return part_.WriteValue(value, details.Add("value "));
  details.Add("type ") += Spell(part_.ImportType(assembly->getFunctionType()));
  details.Add("constraints ") += QuoteBytes(assembly->getConstraintString());
  for (const auto &[name, isSet] :
       {std::pair("sideeffect", assembly->hasSideEffects()),
        {"alignstack", assembly->isAlignStack()},
        {"inteldialect", assembly->getDialect() == ir::InlineAsm::AD_Intel},
        {"unwind", assembly->canThrow()}}) {
    if (isSet)
      details.Add(name);
  }
}

void DetailWriter::AddAnnotations(const Node &node, DetailList &details) {
  const rvsdg::Annotations &annotations = node.annotations;
  if (annotations.tag != 0 && !part_.IsNarrowed())
    details.Add("tag ") += std::to_string(annotations.tag);
  if (llvm::AsksForTidyBlocks(node))
    details.Add("tidy-blocks");
  if (annotations.location && !part_.IsNarrowed())
    part_.WriteNode(*FromHandle<ir::DILocation>(annotations.location), details.Add("!dbg "));
  if (!annotations.metadata)
    return;
  AddMetadata(*annotations.metadata, details);
  if (const auto *own = MetadataOf<LoopHints>(annotations)) {
    LoopHints loop = *own;
    if (part_.IsNarrowed())
      loop.locations.clear();
    part_.WriteNode(*part_.exporter().metadata().MakeLoop(loop), details.Add("!llvm.loop "));
  }
  marks_.AddDetails(node, details);
}

void DetailWriter::AddMetadata(const rvsdg::Metadata &metadata, DetailList &details) {
  ir::SmallVector<std::pair<ir::StringRef, const ir::MDNode *>> attachments;
  for (const auto &entry : metadata) {
    const auto [kind, node] = part_.exporter().metadata().Lower(entry);
    if (node && !(part_.IsNarrowed() && isa<ir::DINode, ir::DIAssignID>(node)))
      attachments.emplace_back(kindNames_[kind], node);
  }
  // The numbers of the kinds depend on the order in which a context has met them.
  std::ranges::sort(attachments, ir::less_first());
  for (const auto &[name, node] : attachments)
    part_.WriteNode(*node, details.Add("!").append(rvsdg::QuoteName(name)).append(" "));
}

bool DetailWriter::Shows(const rvsdg::Note &note) const {
  // Only a record of a value says anything once its place is gone.
  const Kind kind = RecordOf(note).kind;
  return !part_.IsNarrowed() && (!note.isStale || kind == Kind::Value || kind == Kind::Assign);
}

void DetailWriter::Write(const rvsdg::Note &note, const rvsdg::Arena &arena, std::string &text) {
  const DebugRecord &record = RecordOf(note);
  const auto write = [&](const ir::MDNode *node, std::string_view after) {
    part_.WriteNode(*node, text);
    text += after;
  };
  text.append("#").append(RecordNames[static_cast<size_t>(record.kind)]).append("(");
  if (record.kind == Kind::Label) {
    write(FromHandle<ir::DILabel>(record.variable), ", ");
  } else {
    const size_t numValues = note.values.size() - (record.kind == Kind::Assign ? 1 : 0);
    text += record.hasArgumentList ? "[" : "";
    for (size_t i = 0; i < numValues; ++i)
      WriteOperand(note, i, arena, text += i > 0 ? ", " : "");
    text += record.hasArgumentList ? "], " : ", ";
    write(FromHandle<ir::DILocalVariable>(record.variable), ", ");
    write(FromHandle<ir::DIExpression>(record.expression), ", ");
    if (record.kind == Kind::Assign) {
      write(FromHandle<ir::DIAssignID>(record.assignId), ", ");
      WriteOperand(note, numValues, arena, text);
      text += ", ";
      write(FromHandle<ir::DIExpression>(record.addressExpression), ", ");
    }
  }
  write(FromHandle<ir::DILocation>(note.location), ")");
}

void DetailWriter::WriteOperand(const rvsdg::Note &note, size_t index, const rvsdg::Arena &arena,
                                std::string &text) {
  Output *value =
      note.values[index] && !note.isStale ? &arena.LatestVersionOf(*note.values[index]) : nullptr;
  const Handle constant = note.isStale ? nullptr : RecordOf(note).constants[index];
  const rvsdg::SimpleOperation *gone = value ? ConstantOperationOf(*value) : nullptr;
  if (!value && constant) {
    part_.WriteValue(constant, text);
  } else if (value && value->IsLive() && &value->region().arena() == &arena) {
    text += Reference(*value);
  } else if (gone && Is<ForeignValueOperation>(*gone)) {
    part_.WriteValue(As<ForeignValueOperation>(*gone)->value(), text);
  } else if (gone && std::ranges::none_of(SymbolsNamedBy(*gone), &Symbol::isRemoved)) {
    text += fmt::format("({}: {})", Spell(value->type()), Spell(*gone));
  } else {
    text += "none";
  }
}

} // namespace jlm::driver::text
