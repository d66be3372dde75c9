#pragma once

/// \file
/// What a pass or an analysis is, and what it works with.

#include "jlm/llvm/ir/Module.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"
#include "transforms/Option.hpp"

namespace jlm::llvm {
class Hotness;
} // namespace jlm::llvm

namespace jlm::transforms {

using namespace jlm::llvm;
/// The account of one rule or pass.
using Counter = rvsdg::ChangeLog::Counter;

/// What a pass did, or why it did not.
struct Remark {
  /// As in `-Rpass`, `-Rpass-missed` and `-Rpass-analysis`.
  enum class Kind : uint8_t { Passed, Missed, Analysis };

  /// "file:line:column", or empty without debug info.
  std::string place;
  std::string_view function;
  std::string_view pass;
  std::string text;
  Kind kind = Kind::Passed;
  /// \cond internal
  /// The place, as the source module has it; or null.
  Handle location = nullptr;
  /// What it is about, and what stood in the way; or null. They may go once the handler returns.
  const Node *node = nullptr;
  const Node *obstacle = nullptr;

  /// One of the ways that the pass chose from.
  struct Alternative {
    std::string name;
    double cost;
    bool isChosen;
    /// Lines of text, or none.
    std::string listing = {};
  };
  std::vector<Alternative> alternatives = {};
  /// \endcond
};
/// Takes each remark as it is made.
using RemarkHandler = std::function<void(const Remark &)>;

/// Facts about a function or the module that passes share. See `Registry::AddAnalysis`.
class Analysis {
public:
  virtual ~Analysis() = default;
  /// What it found. That becomes a remark each time it is computed.
  virtual std::string Describe() const = 0;
};

/// What a user may ask of the vectorizer.
struct VectorOptions {
  /// The number of lanes for every loop that can have them, whatever that costs. 1 is none.
  std::optional<uint32_t> forcedWidth = std::nullopt;
  /// Is given the plans for each loop, as lines of text.
  RemarkHandler onPlans = nullptr;
};

/// \cond internal
struct PassContext;

/// What answers `PassContext::Ask`.
class Analyses {
public:
  virtual ~Analyses() = default;
  /// The result of the analysis with that class.
  virtual std::shared_ptr<const Analysis> ResultOf(rvsdg::ClassId id, const PassContext &asker) = 0;
};
/// \endcond

/// What a running pass works with. Only jlm makes one.
struct PassContext {
  Module &module;
  /// Null in a module pass.
  Symbol *function;
  rvsdg::ChangeLog &log;
  /// The pass asks this before each change.
  Counter &changes;
  /// Has all the rules.
  rvsdg::Rewriter &rewriter;
  /// \cond internal
  const RemarkHandler &onRemark;
  Analyses &analyses;
  const VectorOptions &vectorOptions;
  std::span<const OptionSetting> options = {};
  /// \endcond
  /// What a profile says of the function's regions. Null in a module pass.
  const Hotness *hotness = nullptr;

  /// The value that this run has for the option. It is the default in a pass that does not list
  /// the option, so that passes can share a step that reads one.
  template <class T>
  T ValueOf(const Option<T> &option) const {
    for (const OptionSetting &setting : options) {
      const auto *value = std::get_if<OptionSetting::Stored<T>>(&setting.value);
      if (value && setting.name == option.name)
        return *value;
    }
    return option.defaultValue;
  }

  /// Says what was done to a node. The pieces of text are put together only if someone listens.
  template <class... Pieces>
  void Remark(const Node &node, const Pieces &...pieces) const {
    if (onRemark)
      Say(Remark::Kind::Passed, node, (std::string() + ... + std::string(pieces)));
  }
  /// Says likewise why something was not done.
  template <class... Pieces>
  void RemarkMissed(const Node &node, const Pieces &...pieces) const {
    if (onRemark)
      Say(Remark::Kind::Missed, node, (std::string() + ... + std::string(pieces)));
  }
  /// \cond internal
  void Say(Remark::Kind kind, const Node &node, std::string text) const {
    onRemark(RemarkOn(kind, node, std::move(text)));
  }
  /// For a pass that adds to the remark before it hands that on.
  transforms::Remark RemarkOn(Remark::Kind kind, const Node &node, std::string text) const {
    const Source &source = module.source();
    return {.place = source.PlaceOf(node.annotations),
            .function = log.function(),
            .pass = changes.name(),
            .text = std::move(text),
            .kind = kind,
            .location = source.LocationOf(node.annotations),
            .node = &node};
  }
  /// \endcond

  /// The analysis `T` of the function `subject`, by default the present one. It is computed again
  /// only after a change. Null if it is switched off: the pass must then do without.
  template <class T>
  std::shared_ptr<const T> Ask(Symbol *subject = nullptr) const {
    PassContext asker = *this;
    asker.function = subject ? subject : function;
    return std::static_pointer_cast<const T>(analyses.ResultOf(rvsdg::ClassIdOf<T>(), asker));
  }

  /// That of the function. A module pass has none.
  Region &body() const {
    if (!function)
      throw rvsdg::Error("a module pass has no body; go through module.functions()");
    return function->definition->body();
  }
};

/// A transformation with a name: a row of a `Registry`.
struct Pass {
  /// What one run works on.
  enum class Scope : uint8_t {
    /// Runs on each function that may be optimized, callees first.
    Function,
    /// The same, but only where there are loops.
    Loops,
    /// Runs on `optnone` functions too.
    EveryFunction,
    /// Runs once, on the whole module.
    Module,
    /// \cond internal
    /// The front end does it while it converts.
    Import,
    /// \endcond
  };

  std::string_view name;
  /// One line for `--list-passes`.
  std::string_view summary;
  Scope scope;
  std::function<void(PassContext &)> run;
  /// A second run finds nothing, or too little, so it is skipped unless something has changed in
  /// between.
  bool reachesFixpoint = false;
  /// It may run on several functions at once: it changes only its own, keeps no state between runs,
  /// and asks `Module::MayLookInto` before it reads another.
  bool isThreadSafe = false;
  /// The `Option`s that a pipeline may set, as in `name<option=value>`.
  std::vector<OptionSetting> options = {};

  /// \cond internal
  /// What a run's changes mean for later passes, from which the manager tells what is worth
  /// looking at again.
  enum class Impact : uint8_t {
    /// A function pass helps the rules near its changes; a module pass may help any function.
    Usual,
    /// A function pass takes loads away or moves them, so a store far before may now be dead.
    MovesLoads,
    /// A module pass only removes what nothing refers to.
    RemovesSymbols,
    /// A module pass only notes how often code runs.
    Annotates,
    /// A module pass only adds or rewrites a few bodies, and the next passes are to clean those up.
    RewritesBodies,
  };
  Impact impact = Impact::Usual;
  /// It runs on the functions that a profile shows to be cold, too.
  bool isForColdCode = true;
  /// Like a user's pass, it may give a function effects that its attributes deny.
  bool addsEffects = false;
  /// In a copy with other options, the pass that the registry lists.
  const Pass *original = nullptr;
  const Pass &Original() const { return original ? *original : *this; }
  /// \endcond
};

/// Is told of each run of a pass. `function` is null for a module pass.
class PassListener {
public:
  virtual ~PassListener() = default;
  virtual void BeforePass(const Pass &pass, const Symbol *function) = 0;
  virtual void AfterPass(const Pass &pass, const Symbol *function) = 0;
};

} // namespace jlm::transforms
