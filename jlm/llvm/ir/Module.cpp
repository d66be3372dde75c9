#include "jlm/llvm/ir/Module.hpp"

#include "jlm/llvm/ir/InternPool.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/flow/Digraph.hpp"

#include <numeric>

namespace jlm::llvm {
namespace {

using rvsdg::Vertices;

void CheckUndefined(const Symbol &symbol, Symbol::Kind kind) {
  if (symbol.kind != kind || symbol.definition)
    throw rvsdg::Error("expected a symbol of the right kind and without a definition, but got " +
                       symbol.name);
}

/// Leaves the root region with nothing but unconnected lambdas and deltas.
void Unlink(Module &module) {
  Region &root = module.root();
  const auto all = [](auto &) { return true; };
  root.RemoveResultsIf(all);
  for (Symbol &symbol : module.symbols()) {
    if (!symbol.definition)
      continue;
    symbol.definition->RemoveEntriesIf([&](const rvsdg::Argument &context) {
      if (context.HasUsers())
        throw rvsdg::Error(symbol.name + " uses a context variable: in a Module, name a symbol "
                                         "with SymbolOperation");
      return true;
    });
    root.Move(*symbol.definition, nullptr);
    if (symbol.isRemoved) {
      rvsdg::Arena &arena = symbol.definition->body().arena();
      root.Remove(*std::exchange(symbol.definition, nullptr));
      if (symbol.kind == Symbol::Kind::Function)
        arena.Release();
      // No other module can name it now, and it must not pass for an import.
      symbol.isLocal = true;
    }
  }
  for (Node &node : root.nodes()) {
    if (auto *phi = As<rvsdg::PhiNode>(&node)) {
      phi->SetResults({});
      root.Remove(node);
    }
  }
  root.RemoveArgumentsIf(all);
}

class Linker {
public:
  Linker(Module &module, const rvsdg::Digraph &references)
      : module_(module), references_(references), values_(references.size()) {}

  void Add(const Vertices &component) {
    const Symbol &first = module_.symbols()[component[0]];
    if (first.isRemoved)
      return;
    if (!first.definition)
      values_[first.index] = &module_.AddImport(PointerTypeIn(first.addressSpace), first.name);
    else if (IsCyclic(references_, component))
      AddCycle(component);
    else
      values_[first.index] = &Place(first, module_.root(), [&](size_t i) { return values_[i]; });
  }

  void AddExports() {
    for (const Symbol &symbol : module_.symbols()) {
      if (symbol.definition && !symbol.isDiscardable)
        module_.AddExport(*values_[symbol.index]);
    }
  }

private:
  Output &Place(const Symbol &symbol, Region &region, const auto &valueOf) {
    region.Move(*symbol.definition, nullptr);
    for (const size_t reference : references_.successors(symbol.index))
      symbol.definition->AddContext(*valueOf(reference));
    return symbol.definition->output(0);
  }

  void AddCycle(const Vertices &members) {
    Types types;
    for (const size_t member : members)
      types.push_back(PointerTypeIn(module_.symbols()[member].addressSpace));
    auto &phi = rvsdg::PhiNode::Create(module_.root(), types);

    std::unordered_map<size_t, Output *> inside;
    for (size_t i = 0; i < members.size(); ++i) {
      inside[members[i]] = &phi.body().argument(i);
      values_[members[i]] = &phi.output(i);
      phi.body().argument(i).SetName(module_.symbols()[members[i]].name);
      phi.output(i).SetName(module_.symbols()[members[i]].name);
    }
    const auto valueInside = [&](size_t index) {
      Output *&value = inside[index];
      if (!value) {
        value = &phi.AddContext(*values_[index]);
        value->SetName(module_.symbols()[index].name);
      }
      return value;
    };
    Outputs definitions;
    for (const size_t member : members)
      definitions.push_back(&Place(module_.symbols()[member], phi.body(), valueInside));
    phi.SetResults(definitions);
  }

  Module &module_;
  const rvsdg::Digraph &references_;
  /// Each symbol's value in the root region.
  Outputs values_;
};

} // namespace

std::span<Symbol *const> SymbolsNamedBy(const rvsdg::Operation &operation) {
  if (const auto *address = As<SymbolOperation>(operation))
    return address->symbols();
  if (const auto *foreign = As<ForeignValueOperation>(operation))
    return foreign->symbols();
  const CallOperation *call = CallMadeBy(operation);
  if (call && call->landing_pad())
    return call->landing_pad()->symbols;
  return {};
}

Module::Module() : source_(std::make_unique<Source>()), pool_(std::make_unique<InternPool>()) {}

Module::~Module() = default;

Symbol &Module::AddSymbol(Symbol symbol) {
  // Its definition goes into the root region, which all functions share.
  if (turns_)
    turns_->AwaitEarlier();
  const std::scoped_lock lock(mutex_);
  const std::string stem = symbol.isLocal ? symbol.name : "";
  while (!stem.empty() && symbolsByName_.contains(symbol.name))
    symbol.name = stem + "." + std::to_string(++numNamesakes_[stem] + 1);
  return Append(std::move(symbol));
}

Symbol &Module::DeclareFunction(const std::string &name, const TypePtr &type) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = symbolsByName_.find(name); found != symbolsByName_.end()) {
    Symbol &known = *found->second;
    // An import can have no other name, so its declaration comes back.
    if (known.isRemoved && !known.isLocal && !known.definition && *known.valueType == *type)
      known.isRemoved = false;
    if (!known.isRemoved)
      return known;
  }
  return Append({Symbol::Kind::Function, name, type});
}

Symbol &Module::Append(Symbol symbol) {
  symbol.index = symbols_.size();
  symbol.valueType = rvsdg::Intern(symbol.valueType);
  if (symbol.kind == Symbol::Kind::Function && symbol.IsOnlyDeclared())
    symbol.info = FindBuiltin(symbol.name, As<FunctionType>(*symbol.valueType));
  Symbol &added = *symbols_.emplace_back(std::make_unique<Symbol>(std::move(symbol)));
  references_.emplace_back();
  symbolsByName_[added.name] = &added;
  return added;
}

Symbol *Module::FindSymbol(std::string_view name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = symbolsByName_.find(name);
  return found == symbolsByName_.end() || found->second->isRemoved ? nullptr : found->second;
}

Symbol *Module::HolderOfName(std::string_view name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = symbolsByName_.find(name);
  return found == symbolsByName_.end() ? nullptr : found->second;
}

bool Module::Owns(const Symbol &symbol) const {
  const std::scoped_lock lock(mutex_);
  return symbol.index < symbols_.size() && symbols_[symbol.index].get() == &symbol;
}

void Module::BeginTurns(Turns &turns) {
  turns_ = &turns;
  numSymbolsBeforeTurns_ = symbols_.size();
}

void Module::EndTurns() {
  turns_ = nullptr;
  const auto added = std::span(symbols_).subspan(numSymbolsBeforeTurns_);
  if (added.empty())
    return;
  // Variables were added in turn, and keep that order.
  std::ranges::sort(added, {}, [](const auto &symbol) {
    const bool isFunction = symbol->kind == Symbol::Kind::Function;
    return std::pair(isFunction ? symbol->name : std::string_view(), symbol->index);
  });
  Renumber(numSymbolsBeforeTurns_);
}

void Module::MoveToEnd(std::span<Symbol *const> moved) {
  std::vector<size_t> ranks(symbols_.size());
  std::iota(ranks.begin(), ranks.end(), 0);
  for (size_t rank = ranks.size(); const Symbol *symbol : moved)
    ranks[symbol->index] = rank++;
  std::ranges::sort(symbols_, {}, [&](const auto &symbol) { return ranks[symbol->index]; });
  Renumber(0);
}

void Module::Renumber(size_t first) {
  std::vector<References> moved;
  for (const auto &symbol : std::span(symbols_).subspan(first))
    moved.push_back(std::move(references_[symbol->index]));
  for (size_t index = first; index < symbols_.size(); ++index) {
    symbols_[index]->index = index;
    references_[index] = std::move(moved[index - first]);
  }
  for (References &references : references_)
    std::ranges::sort(references.symbols, {}, &Symbol::index);
}

const DebugRecord &Module::AddDebugRecord(DebugRecord record) {
  const std::scoped_lock lock(mutex_);
  return debugRecords_.emplace_back(std::move(record));
}

rvsdg::LambdaNode &Module::DefineFunction(Symbol &function) {
  CheckUndefined(function, Symbol::Kind::Function);
  Types parameters = As<FunctionType>(*function.valueType)->parameters();
  parameters.insert(parameters.end(), {IOStateType::Create(), MemoryStateType::Create()});
  auto &lambda = rvsdg::LambdaNode::Create(root(), function.name,
                                           PointerTypeIn(function.addressSpace), parameters);
  Define(function, lambda);
  return lambda;
}

rvsdg::DeltaNode &Module::DefineVariable(Symbol &variable) {
  CheckUndefined(variable, Symbol::Kind::Variable);
  auto &delta =
      rvsdg::DeltaNode::Create(root(), variable.name, PointerTypeIn(variable.addressSpace));
  Define(variable, delta);
  return delta;
}

void Module::Define(Symbol &symbol, rvsdg::DefinitionNode &definition) {
  symbol.definition = &definition;
  symbol.info = nullptr;
  if (symbol.lambda())
    symbolsByLambda_[&definition] = &symbol;
}

const std::vector<Symbol *> &Module::ReferencesOf(const Symbol &symbol) {
  if (!symbol.definition)
    return symbol.references;
  std::unique_lock lock(mutex_);
  auto &[version, references] = references_[symbol.index];
  lock.unlock();
  const Region &body = symbol.definition->body();
  if (version == body.arena().version())
    return references;
  version = body.arena().version();
  references = symbol.references;
  ForEachNode(body, [&](const Node &node) {
    const auto named = SymbolsNamedBy(node.operation());
    references.insert(references.end(), named.begin(), named.end());
  });
  std::ranges::sort(references, {}, &Symbol::index);
  references.erase(std::ranges::unique(references).begin(), references.end());
  return references;
}

void Module::Link() {
  Unlink(*this);
  rvsdg::Digraph references;
  for (const Symbol &symbol : symbols()) {
    references.AddVertex();
    if (!symbol.definition)
      continue;
    for (const Symbol *reference : ReferencesOf(symbol)) {
      if (reference->isRemoved)
        throw rvsdg::Error(symbol.name + " refers to " + reference->name + ", which was removed");
      references.AddEdge(reference->index);
    }
  }

  Linker linker(*this, references);
  functionsBottomUp_.clear();
  for (const Vertices &component : StronglyConnectedComponents(references)) {
    linker.Add(component);
    for (const size_t member : component) {
      if (symbols_[member]->lambda())
        functionsBottomUp_.push_back(symbols_[member].get());
    }
  }
  linker.AddExports();
}

} // namespace jlm::llvm
