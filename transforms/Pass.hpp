#pragma once

#include "jlm/llvm/ir/Module.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"

namespace jlm::transforms {

using namespace jlm::llvm;
using Counter = rvsdg::ChangeLog::Counter;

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

  Region &body() const { return function->definition->body(); }
};

/// A row of the pass table.
struct Pass {
  enum class Scope : uint8_t {
    /// Runs on each function that may be optimized, callees first.
    Function,
    /// The same, and on `optnone` functions too.
    EveryFunction,
    Module,
    /// The front end does it while it converts.
    Import,
  };

  std::string_view name;
  std::string_view summary;
  Scope scope;
  void (*run)(PassContext &);
  /// A second run finds nothing, so it is skipped unless something has changed in between.
  bool reachesFixpoint = false;
};

} // namespace jlm::transforms
