#include "tools/driver/text/SymbolReader.hpp"

#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/text/Lines.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>

namespace jlm::driver::text {
namespace {

using rvsdg::Excerpted;
using rvsdg::TextFault;

bool IsStub(const ir::Function &function) {
  return function.size() == 1 && isa<ir::UnreachableInst>(function.front().front());
}

} // namespace

void SymbolReader::ReadDescription(Scanner &line) {
  if (hasUses_)
    line.Fail("the 'symbol' lines must come before all nodes");
  if (!line.Peek().starts_with('@'))
    line.FailExpecting("a name such as @f");
  const std::string_view reference = line.Next();
  Symbol &symbol = Named(reference);
  hasUses_ = false;
  if (line.Take(":")) {
    const TypePtr type = types_.ReadSymbolType(line);
    if (symbol.source && (symbol.kind == Symbol::Kind::Alias ||
                          Is<FunctionType>(*type) != (symbol.kind == Symbol::Kind::Function)))
      throw TextFault(reference, "LLVM's part of the text has another kind of symbol of this name");
    symbol.attributes = nullptr;
    SetType(symbol, type);
  }
  if (!symbol.source) {
    own_[&symbol].isDeclared = true;
    added_.insert(&symbol);
  }
  if (line.Take("|"))
    ReadDetails(line, [&] { return TakeProperty(line, symbol); });
  if (const auto *signature = As<FunctionType>(*symbol.valueType))
    part_.CheckAttributes(symbol.attributes, *signature);
}

bool SymbolReader::TakeProperty(Scanner &details, Symbol &symbol) {
  auto *global = backend::FromHandle<ir::GlobalValue>(symbol.source);
  if (details.Take("added"))
    added_.insert(&symbol);
  else if (global && details.Take("unnamed"))
    unnamed_.push_back(global);
  else if (global && global->isDeclaration() && details.Take("removed"))
    symbol.isRemoved = true;
  else if (!global && details.Take("addrspace"))
    symbol.addressSpace = ReadAddressSpace(details);
  else if (symbol.kind == Symbol::Kind::Function && details.Take("attributes"))
    symbol.attributes = part_.ReadAttributes(details);
  else if (details.Take("cc"))
    symbol.callingConvention = ReadCallingConvention(details);
  else if (details.Take("align"))
    symbol.alignment = ReadAlignment(details);
  else if (details.Take("entries"))
    symbol.entryCount = details.Number();
  else if (details.Take("direct-entries"))
    symbol.numDirectEntries = details.Number();
  else if (details.Take("analysed"))
    symbol.foundEffects = NoEffects;
  else
    return TakeOneOf(details, InlineHintNames, symbol.traits.inlineHint) ||
           TakeSwitch(details, SwitchesOf(symbol)) ||
           (symbol.foundEffects && TakeSwitch(details, SwitchesOfFindings(*symbol.foundEffects)));
  return true;
}

Symbol &SymbolReader::Named(std::string_view reference) {
  hasUses_ = true;
  Symbol *&known = bySpelling_[reference];
  if (!known) {
    std::string name = NameIn(reference);
    if (name.empty() || name.find('\0') != std::string::npos)
      throw TextFault(reference, "a symbol needs a name, without a zero byte");
    known = part_.graph().HolderOfName(name);
    known = known ? known : &Add(std::move(name), reference);
  }
  if (known->isRemoved)
    throw TextFault(reference, "the line for this symbol says that it was removed");
  return *known;
}

Symbol &SymbolReader::Add(std::string name, std::string_view reference) {
  Symbol usual = UsualSymbol(/*isDefined=*/true);
  usual.name = std::move(name);
  Symbol &symbol = part_.graph().AddSymbol(std::move(usual));
  own_[&symbol] = {reference};
  return symbol;
}

void SymbolReader::SetType(Symbol &symbol, const TypePtr &type) {
  symbol.valueType = type;
  symbol.kind = Is<FunctionType>(*type) ? Symbol::Kind::Function : Symbol::Kind::Variable;
  if (!symbol.source)
    own_[&symbol].hasType = true;
}

void SymbolReader::Define(std::string_view reference, const TypePtr &type,
                          rvsdg::DefinitionNode &definition) {
  if (!reference.starts_with('@'))
    throw TextFault(reference, "a function or a global has a name such as @f");
  Symbol &symbol = Named(reference);
  if (symbol.definition || symbol.kind == Symbol::Kind::Alias)
    throw TextFault(reference, fmt::format("{} is already defined", Excerpted(reference)));
  if (!symbol.source && !own_[&symbol].hasType)
    SetType(symbol, type);
  // A lambda does not show that it takes more arguments.
  const auto *signature = As<FunctionType>(*symbol.valueType);
  if (type != (signature ? FunctionType::Create(signature->result(), signature->parameters())
                         : symbol.valueType))
    throw TextFault(reference, fmt::format("this is declared as {}, but defined as {}",
                                           symbol.valueType->debug_string(), type->debug_string()));
  if (&definition.output(0).type() != PointerTypeIn(symbol.addressSpace).get())
    throw TextFault(reference, fmt::format("this is an address, of type {}",
                                           PointerTypeIn(symbol.addressSpace)->debug_string()));
  if (signature && !IntrinsicStem(symbol.name).empty())
    throw TextFault(reference, "only an intrinsic has such a name, and it cannot be defined");
  if (const auto *global = static_cast<const ir::GlobalValue *>(symbol.source);
      global && global->isDeclaration())
    symbol.isDiscardable = false;
  part_.graph().Define(symbol, definition);
  part_.graph().ReferencesOf(symbol);
}

void SymbolReader::NoteCall(Symbol &callee, const TypePtr &type) {
  if (!callee.source && !own_[&callee].hasType)
    SetType(callee, type);
}

void SymbolReader::CheckSignature(const Symbol &intrinsic, std::string_view reference) const {
  const ir::Intrinsic::ID id = ir::Intrinsic::lookupIntrinsicID(intrinsic.name);
  auto *type = cast<ir::FunctionType>(part_.Export(*intrinsic.valueType));
  ir::SmallVector<ir::Type *> overloads;
  if (id == ir::Intrinsic::not_intrinsic ||
      !ir::Intrinsic::getIntrinsicSignature(id, type, overloads) ||
      ir::Intrinsic::getName(id, overloads, &part_.module(), type) != intrinsic.name)
    throw TextFault(reference, fmt::format("LLVM has no intrinsic of this name and the type {}",
                                           intrinsic.valueType->debug_string()));
}

void SymbolReader::AddImports() {
  for (const Output &import : part_.graph().root().arguments()) {
    Symbol *symbol = part_.graph().HolderOfName(import.name());
    if (!symbol && !import.name().empty())
      symbol = &Add(std::string(import.name()), {});
    if (symbol && !symbol->source)
      own_[symbol].isDeclared = true;
  }
}

void SymbolReader::Finish() {
  Module &graph = part_.graph();
  ir::StringSet<> exports;
  for (const Input &result : graph.root().results())
    exports.insert(result.origin().name());

  for (const auto &[symbol, own] : own_) {
    if (!symbol->definition && !own.isDeclared)
      throw TextFault(
          own.reference,
          fmt::format("{0} is not defined; if another module has it, write 'import {0}'",
                      Excerpted(own.reference)));
    if (symbol->definition && !symbol->isDiscardable && !exports.empty() &&
        !exports.contains(symbol->name))
      symbol->isDiscardable = symbol->isLocal = true;
    if (symbol->definition)
      continue;
    symbol->isExact = false;
    if (symbol->kind != Symbol::Kind::Function)
      continue;
    if (!IntrinsicStem(symbol->name).empty() && !own.reference.empty())
      CheckSignature(*symbol, own.reference);
    if (symbol->IsOnlyDeclared())
      symbol->info = FindBuiltin(symbol->name, As<FunctionType>(*symbol->valueType));
  }
  for (const ir::Function &function : part_.module()) {
    if (IsStub(function) && !part_.context().SymbolOf(function).definition)
      throw rvsdg::Error(
          fmt::format("the lambda of @{} is missing, and LLVM's part of the text has "
                      "only a stub; declare it there instead",
                      rvsdg::QuoteName(function.getName())));
  }
  for (ir::GlobalValue *global : unnamed_)
    global->setName("");
  graph.MoveToEnd(added_.getArrayRef());
}

} // namespace jlm::driver::text
