#pragma once

/// \file
/// A graph in the LLVM dialect.

#include "jlm/llvm/ir/DebugRecord.hpp"
#include "jlm/llvm/ir/Source.hpp"
#include "rvsdg/Graph.hpp"

#include <mutex>
#include <ranges>

namespace jlm::llvm {

class InternPool;

/// An alias analysis of your own; see `Registry::AddAliasAnalysis`.
struct AliasAnalysis {
  std::string name;
  /// Gets two plain loads or stores of one function. True only if they never touch the same byte
  /// during one call of that function, in whatever iterations of its loops.
  std::function<bool(const Node &, const Node &)> areApart;
};

/// Which counts of the program's profile are high or low. Without its summary, only 0 is either.
struct CountThresholds {
  /// The code that runs this often, or more, takes 99% of all counts.
  uint64_t hot = UINT64_MAX;
  /// The code that runs no more often takes one in a million.
  uint64_t cold = 0;
};

/// \cond internal
enum class PointsToMethod : uint8_t { Andersen, Steensgaard };
/// \endcond

/// A graph in the LLVM dialect, with its symbols.
///
/// A function's lambda takes its parameters, then the I/O state and the memory state. It gives its
/// result, if it has one, and the same two states.
class Module final : public rvsdg::Graph {
  template <class T>
  struct Dereference {
    T &operator()(const std::unique_ptr<Symbol> &symbol) const { return *symbol; }
  };

public:
  Module();
  ~Module() override;

  const DataLayout &layout() const { return source_->layout(); }

  /// A random-access range, by `Symbol::index`. It includes the removed ones. A thread-safe
  /// function pass must not use it, since other threads add to it.
  auto symbols() { return symbols_ | std::views::transform(Dereference<Symbol>()); }
  auto symbols() const { return symbols_ | std::views::transform(Dereference<const Symbol>()); }
  /// Adds a function or a variable without a definition. Its name must be new, unless it is local:
  /// then a name that is taken gets a number.
  Symbol &AddSymbol(Symbol symbol);
  /// The function of that name, which is declared if the module lacks it. Passes that run on
  /// several threads must agree on its type.
  Symbol &DeclareFunction(const std::string &name, const TypePtr &type);

  /// The symbol of that name, unless it was removed; or null. A thread-safe function pass must not
  /// look for one that passes may add.
  Symbol *FindSymbol(std::string_view name) const;
  /// The function whose lambda this is, or null.
  const Symbol *SymbolDefinedBy(const Node &lambda) const {
    const auto found = symbolsByLambda_.find(&lambda);
    return found == symbolsByLambda_.end() ? nullptr : found->second;
  }

  /// Gives the symbol an empty lambda or delta. The caller fills it and sets its results.
  rvsdg::LambdaNode &DefineFunction(Symbol &function);
  rvsdg::DeltaNode &DefineVariable(Symbol &variable);

  /// Brings the root region up to date with the symbols: imports, exports, an edge for each
  /// reference, and a phi around each cycle. Frees the definitions of removed symbols, so that no
  /// pointer into one stays valid.
  void Link();
  /// The functions that had lambdas at the last `Link`, callees before their callers.
  const std::vector<Symbol *> &functions() const { return functionsBottomUp_; }

  /// A thread-safe function pass asks this before it reads another function's body, or what
  /// passes have found out about it. It may wait for that function to be finished.
  bool MayLookInto(const Symbol &function) const {
    return !turns_ || turns_->MayLookInto(function);
  }

  CountThresholds countThresholds;

  /// \cond internal
  Source &source() const { return *source_; }
  void SetSource(std::unique_ptr<Source> source) { source_ = std::move(source); }

  /// Owns the attributes and the metadata.
  InternPool &pool() const { return *pool_; }

  /// Whether a function that it declares with the name of a BLAS routine is that routine.
  bool assumes_blas() const { return assumesBlas_; }
  void AssumeBlas() { assumesBlas_ = true; }

  /// Those that every `AliasQuery` asks beside ours.
  std::vector<AliasAnalysis> aliasAnalyses;
  /// The analysis that has last marked the nodes.
  std::optional<PointsToMethod> markedBy;

  /// Like `FindSymbol`, but a removed one counts too: it keeps its name until the module is
  /// written.
  Symbol *HolderOfName(std::string_view name) const;
  bool Owns(const Symbol &symbol) const;
  /// For a lambda or a delta of the root region that is made before its symbol's type is known.
  void Define(Symbol &symbol, rvsdg::DefinitionNode &definition);
  /// Makes these the last symbols, in this order.
  void MoveToEnd(std::span<Symbol *const> moved);

  /// The symbols that a definition names or keeps alive, each once. The answer is kept until the
  /// body changes, so it pays to ask while the body is still in the processor's cache.
  const std::vector<Symbol *> &ReferencesOf(const Symbol &symbol);

  /// While functions are optimized on several threads, this keeps the result independent of their
  /// timing. Both calls speak of the function that the calling thread works on.
  class Turns {
  public:
    virtual ~Turns() = default;
    virtual bool MayLookInto(const Symbol &function) = 0;
    /// Waits until all functions before it are finished.
    virtual void AwaitEarlier() = 0;
  };
  void BeginTurns(Turns &turns);
  /// Any thread may have been the first to declare a function, so this sorts the new declarations.
  void EndTurns();

  const DebugRecord &AddDebugRecord(DebugRecord record);
  /// \endcond

private:
  struct References {
    std::optional<size_t> version;
    std::vector<Symbol *> symbols;
  };

  /// The caller holds `mutex_`.
  Symbol &Append(Symbol symbol);
  /// After the symbols from `first` on have changed places.
  void Renumber(size_t first);

  std::unique_ptr<Source> source_;
  std::unique_ptr<InternPool> pool_;
  bool assumesBlas_ = false;
  Turns *turns_ = nullptr;
  size_t numSymbolsBeforeTurns_ = 0;
  /// Guards the containers that a function pass may add to.
  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<Symbol>> symbols_;
  std::deque<References> references_;
  std::unordered_map<std::string_view, Symbol *> symbolsByName_;
  std::unordered_map<std::string, size_t> numNamesakes_;
  std::unordered_map<const Node *, Symbol *> symbolsByLambda_;
  std::vector<Symbol *> functionsBottomUp_;
  std::deque<DebugRecord> debugRecords_;
};

/// \cond internal
/// The symbols that an operation refers to.
std::span<Symbol *const> SymbolsNamedBy(const rvsdg::Operation &operation);
/// \endcond

/// The I/O state with which a function starts.
inline Output &EntryIOState(const rvsdg::LambdaNode &lambda) {
  return lambda.body().argument(lambda.NumParameters() - 2);
}
/// The memory state with which a function starts.
inline Output &EntryMemoryState(const rvsdg::LambdaNode &lambda) {
  return lambda.body().argument(lambda.NumParameters() - 1);
}

} // namespace jlm::llvm
