#include "tools/driver/text/LlvmPartWriter.hpp"

#include "jlm/llvm/builder/Checks.hpp"
#include "llvm-frontend/ModuleContext.hpp"

#include <fmt/format.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace jlm::driver::text {
namespace {

using backend::FromHandle;

constexpr std::string_view HolderName = "jlm.holder";

ir::Constant *StubFor(const ir::GlobalVariable &variable) {
  // LLVM's verifier wants to see the members of these lists.
  if (ir::is_contained({"llvm.used", "llvm.compiler.used"}, variable.getName()))
    return const_cast<ir::Constant *>(variable.getInitializer());
  ir::Type *type = variable.getValueType();
  return type->isTargetExtTy() ? ir::PoisonValue::get(type) : ir::Constant::getNullValue(type);
}

void AddEmptyBody(ir::Function &stub) {
  new ir::UnreachableInst(stub.getContext(), ir::BasicBlock::Create(stub.getContext(), "", &stub));
}

/// Unlike `CloneFunctionInto`, this shares the debug info.
void CopyBody(const ir::Function &original, ir::Function &copy) {
  ir::ValueToValueMapTy values;
  values[&original] = &copy;
  for (const auto &[old, parameter] : ir::zip(original.args(), copy.args())) {
    values[&old] = &parameter;
    parameter.setName(old.getName());
  }
  ir::SmallVector<ir::BasicBlock *> blocks;
  for (const ir::BasicBlock &block : original)
    values[&block] = blocks.emplace_back(CloneBasicBlock(&block, values, "", &copy));
  remapInstructionsInBlocks(blocks, values);
}

/// It is found from the end, near which it stands.
void EraseLine(std::string &text, const std::string &start) {
  const size_t first = text.rfind("\n" + start);
  text.erase(first, text.find('\n', first + 1) - first);
}

} // namespace

LlvmPartWriter::LlvmPartWriter(const Module &graph, bool isNarrowed)
    : graph_(graph), source_(dynamic_cast<frontend::LlvmSource &>(graph.source())),
      isNarrowed_(isNarrowed), part_("", source_.module().getContext()), exporter_(graph, part_) {
  for (const Symbol &symbol : graph.symbols()) {
    auto *global = FromHandle<ir::GlobalValue>(symbol.source);
    if (global && !global->hasName() && unnamedGlobals_.insert(global))
      global->setName(symbol.name);
  }
  ir::Module &source = source_.module();
  part_.setTargetTriple(source.getTargetTriple());
  part_.setDataLayout(source.getDataLayout());
  if (!isNarrowed) {
    part_.setSourceFileName(source.getSourceFileName());
    part_.setModuleInlineAsm(source.getModuleInlineAsm());
  }
  for (ir::NamedMDNode &list : source.named_metadata()) {
    if (isNarrowed && &list != source.getModuleFlagsMetadata())
      continue;
    ir::NamedMDNode *copy = part_.getOrInsertNamedMetadata(list.getName());
    for (ir::MDNode *node : list.operands())
      copy->addOperand(node);
  }
}

LlvmPartWriter::~LlvmPartWriter() {
  for (ir::GlobalValue *global : unnamedGlobals_)
    global->setName("");
  for (ir::StructType *type : unnamedStructs_)
    type->setName("");
}

ir::GlobalValue &LlvmPartWriter::Copy(const Symbol &symbol) {
  auto &original = *FromHandle<ir::GlobalValue>(symbol.source);
  if (const auto *function = dyn_cast<ir::Function>(&original))
    return CopyFunction(symbol, *function);
  if (const auto *variable = dyn_cast<ir::GlobalVariable>(&original))
    return CopyVariable(symbol, *variable);
  if (auto *alias = dyn_cast<ir::GlobalAlias>(&original)) {
    auto *copy =
        ir::GlobalAlias::create(alias->getValueType(), alias->getAddressSpace(),
                                alias->getLinkage(), symbol.name, alias->getAliasee(), &part_);
    copy->copyAttributesFrom(alias);
    return *copy;
  }
  auto &indirect = cast<ir::GlobalIFunc>(original);
  auto *copy =
      ir::GlobalIFunc::create(indirect.getValueType(), indirect.getAddressSpace(),
                              indirect.getLinkage(), symbol.name, indirect.getResolver(), &part_);
  copy->copyAttributesFrom(&indirect);
  CopyAttachments(indirect, *copy);
  return *copy;
}

ir::GlobalValue &LlvmPartWriter::CopyFunction(const Symbol &symbol, const ir::Function &original) {
  // In a whole text, a changed signature is the graph's, so that lowering still sees the change.
  auto *type = cast<ir::FunctionType>(exporter_.TypeOf(*symbol.valueType));
  auto *copy = ir::Function::Create(isNarrowed_ ? type : original.getFunctionType(),
                                    original.getLinkage(), original.getAddressSpace(), symbol.name);
  part_.getFunctionList().push_back(copy);
  if (!symbol.definition)
    CopyBody(original, *copy);
  copy->copyAttributesFrom(&original);
  CopyAttachments(original, *copy);
  if (copy->getFunctionType() == type && (symbol.attributes || symbol.definition))
    copy->setAttributes(exporter_.AttributesOf(symbol.attributes));
  if (symbol.definition)
    AddEmptyBody(*copy);
  // Nothing else in a narrowed text keeps it alive.
  if (isNarrowed_ && copy->isDiscardableIfUnused())
    copy->setLinkage(ir::GlobalValue::ExternalLinkage);
  return *copy;
}

ir::GlobalValue &LlvmPartWriter::CopyVariable(const Symbol &symbol,
                                              const ir::GlobalVariable &original) {
  auto *copy = new ir::GlobalVariable(
      part_, original.getValueType(), original.isConstant(), original.getLinkage(),
      original.hasInitializer() ? StubFor(original) : nullptr, symbol.name, nullptr,
      original.getThreadLocalMode(), symbol.addressSpace);
  copy->copyAttributesFrom(&original);
  CopyAttachments(original, *copy);
  return *copy;
}

void LlvmPartWriter::CopyAttachments(const ir::GlobalObject &original, ir::GlobalObject &copy) {
  copy.clearMetadata();
  if (isNarrowed_)
    return;
  copy.copyMetadata(&original, 0);
  if (const ir::Comdat *comdat = original.getComdat()) {
    copy.setComdat(part_.getOrInsertComdat(comdat->getName()));
    copy.getComdat()->setSelectionKind(comdat->getSelectionKind());
  }
}

void LlvmPartWriter::Mention(const Symbol &symbol) {
  const auto *original = FromHandle<ir::GlobalValue>(symbol.source);
  if (part_.getNamedValue(symbol.name) || !mentioned_.insert(&symbol) || !original)
    return;
  constexpr auto Linkage = ir::GlobalValue::ExternalLinkage;
  ir::Type *type = exporter_.TypeOf(*symbol.valueType);
  ir::GlobalValue *copy = nullptr;
  if (auto *signature = dyn_cast<ir::FunctionType>(type)) {
    auto *function =
        ir::Function::Create(signature, Linkage, symbol.addressSpace, symbol.name, &part_);
    function->setCallingConv(symbol.callingConvention);
    function->setAttributes(exporter_.AttributesOf(symbol.isRemoved ? nullptr : symbol.attributes));
    copy = function;
  } else {
    auto *variable =
        new ir::GlobalVariable(part_, type, symbol.isConstant, Linkage, nullptr, symbol.name,
                               nullptr, original->getThreadLocalMode(), symbol.addressSpace);
    variable->setAlignment(ir::Align(symbol.alignment));
    copy = variable;
  }
  if (original->hasExternalWeakLinkage())
    copy->setLinkage(original->getLinkage());
}

void LlvmPartWriter::MentionGlobalsIn(const ir::Value &value) {
  frontend::ForEachGlobalIn(value, [&](const ir::GlobalValue &global) {
    if (const Symbol *symbol = graph_.HolderOfName(global.getName()))
      Mention(*symbol);
  });
}

void LlvmPartWriter::Mention(const Type &type) {
  if (!types_.insert(&type).second)
    return;
  for (const TypePtr &part : PartsOf(type))
    Mention(*part);
  auto *own = FromHandle<ir::Type>(graph_.source().HandleOf(type));
  const auto *structure = As<StructType>(type);
  if (structure && !structure->name().empty()) {
    auto *named = cast<ir::StructType>(exporter_.TypeOf(type));
    // One that the graph has made must leave its name to the lowering.
    if (!own || !named->hasName())
      unnamedStructs_.emplace_back(named)->setName(structure->name());
    own = named;
  } else if (!own || !own->isTargetExtTy()) {
    return;
  }
  held_.insert(ir::ConstantAsMetadata::get(ir::PoisonValue::get(own)));
}

void LlvmPartWriter::WriteNode(const ir::MDNode &node, std::string &text) {
  if (isa<ir::DIExpression>(node)) {
    ir::raw_string_ostream stream(text);
    return node.printAsOperand(stream);
  }
  text += '!';
  places_.emplace_back(text.size(), &node);
  held_.insert(const_cast<ir::MDNode *>(&node));
}

void LlvmPartWriter::WriteValue(Handle value, std::string &text) {
  auto *own = FromHandle<ir::Value>(value);
  const auto *wrapped = dyn_cast<ir::MetadataAsValue>(own);
  WriteNode(*ir::MDTuple::get(part_.getContext(),
                              wrapped ? wrapped->getMetadata() : ir::ValueAsMetadata::get(own)),
            text);
}

size_t LlvmPartWriter::NumberOf(const Attributes &attributes, const FunctionType &signature) {
  return NumberOf(exporter_.AttributesOf(&attributes), signature);
}

size_t LlvmPartWriter::NumberOf(ir::AttributeList attributes, const FunctionType &signature) {
  const auto [entry, isNew] = attributes_.try_emplace(attributes, attributes_.size());
  if (isNew) {
    Mention(signature);
    ir::Function::Create(cast<ir::FunctionType>(exporter_.TypeOf(signature)),
                         ir::GlobalValue::ExternalLinkage,
                         fmt::format("{}{}", AttributesPrefix, entry->second), part_)
        ->setAttributes(entry->first);
  }
  return entry->second;
}

size_t LlvmPartWriter::AddStubLike(const Symbol &function, const std::string &name) {
  const auto signature = FunctionType::Create(nullptr, {});
  auto *stub = ir::Function::Create(cast<ir::FunctionType>(exporter_.TypeOf(*signature)),
                                    ir::GlobalValue::ExternalLinkage, name, part_);
  AddEmptyBody(*stub);
  if (const ir::Function *original = frontend::FunctionOf(function);
      original && original->hasPersonalityFn())
    stub->setPersonalityFn(original->getPersonalityFn());
  // The others tell what the whole function does, or speak of its parameters.
  for (const ir::Attribute attribute : exporter_.AttributesOf(function.attributes).getFnAttrs()) {
    if (attribute.isStringAttribute() ||
        attribute.hasAttribute(ir::Attribute::NullPointerIsValid) ||
        attribute.hasAttribute(ir::Attribute::StrictFP))
      stub->addFnAttr(attribute);
  }
  return NumberOf(stub->getAttributes(), *signature);
}

void LlvmPartWriter::NumberNodes() {
  holder_ = ir::MDTuple::getTemporary(part_.getContext(), held_.getArrayRef());
  part_.getOrInsertNamedMetadata(HolderName)->addOperand(holder_.get());
  ir::ModuleSlotTracker slots(&part_);
  // The first question makes it count.
  holder_->printAsOperand(ir::nulls(), slots);
  ir::ModuleSlotTracker::MachineMDNodeListType nodes;
  slots.collectMDNodes(nodes, 0, UINT_MAX);
  std::ranges::sort(nodes);
  numbers_.reserve(nodes.size());
  for (const auto &[number, node] : nodes) {
    numbers_[node] = number;
    // Metadata that is no debug info may still lead to some.
    if (isNarrowed_ && isa<ir::DICompileUnit>(node))
      part_.getOrInsertNamedMetadata("llvm.dbg.cu")->addOperand(const_cast<ir::MDNode *>(node));
    for (const ir::Metadata *operand : node->operands()) {
      if (const auto *constant = ir::dyn_cast_or_null<ir::ConstantAsMetadata>(operand))
        MentionGlobalsIn(*constant->getValue());
    }
  }
  for (const ir::Function &function : part_) {
    for (const ir::Value *operand : function.operand_values())
      MentionGlobalsIn(*operand);
  }
}

void LlvmPartWriter::Finish(std::string_view head, std::string &text) {
  // From the end, so that each byte moves once and the text needs no second copy.
  size_t shift = head.size();
  for (const auto &[place, node] : places_)
    shift += fmt::format_int(numbers_.lookup(node)).size();
  size_t end = text.size();
  text.resize(end + shift);
  for (const auto &[place, node] : ir::reverse(places_)) {
    const fmt::format_int number(numbers_.lookup(node));
    std::memmove(&text[place + shift], &text[place], end - place);
    shift -= number.size();
    std::memcpy(&text[place + shift], number.data(), number.size());
    end = place;
  }
  std::memmove(&text[shift], text.data(), end);
  head.copy(text.data(), head.size());

  ir::raw_string_ostream(text) << '\n' << LlvmLine << '\n' << part_;
  EraseLine(text, fmt::format("!{} = ", numbers_.lookup(holder_.get())));
  EraseLine(text, fmt::format("!{} = ", HolderName));
  text.resize(ir::StringRef(text).rtrim().size());
  text += '\n';
}

} // namespace jlm::driver::text
