#pragma once

#include "jlm/llvm/ir/Module.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"

namespace jlm::transforms {

using namespace jlm::llvm;
using Counter = rvsdg::ChangeLog::Counter;

/// What a pass did, or why it did not.
struct Remark {
  /// "file:line:column", or empty without debug info.
  std::string place;
  std::string_view function;
  std::string_view pass;
  std::string text;
};
using RemarkHandler = std::function<void(const Remark &)>;

/// What a running pass works with.
struct PassContext {
  Module &module;
  /// Null in a module pass.
  Symbol *function;
  rvsdg::ChangeLog &log;
  /// The pass asks this before each change.
  Counter &changes;
  /// Has all the rules.
  rvsdg::Rewriter &rewriter;
  const RemarkHandler &onRemark;

  /// The pieces of text are put together only if someone listens.
  template <class... Pieces>
  void Remark(const Node &node, const Pieces &...pieces) const {
    if (onRemark)
      onRemark({module.source().PlaceOf(node.annotations), log.function(), changes.name(),
                (std::string() + ... + std::string(pieces))});
  }

  Region &body() const { return function->definition->body(); }
};

/// A row of the pass table.
struct Pass {
  enum class Scope : uint8_t {
    /// Runs on each function that may be optimized, callees first.
    Function,
    /// The same, but only where there are loops.
    Loops,
    /// Runs on `optnone` functions too.
    EveryFunction,
    Module,
    /// The front end does it while it converts.
    Import,
  };

  std::string_view name;
  std::string_view summary;
  Scope scope;
  void (*run)(PassContext &);
  /// A second run finds nothing, or too little, so it is skipped unless something has changed in
  /// between.
  bool reachesFixpoint = false;
};

} // namespace jlm::transforms
