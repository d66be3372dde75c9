#pragma once

/// \file
/// Functions and globals, with what is known of them.

#include "jlm/llvm/ir/Effects.hpp"
#include "jlm/llvm/ir/Types.hpp"
#include "rvsdg/Definitions.hpp"

namespace jlm::llvm {

struct Attributes;
struct OperationInfo;

/// What the source asks of the inliner.
enum class InlineHint : uint8_t { None, Wanted, Always, Never };

/// What passes need to know of a function's attributes.
struct FunctionTraits {
  InlineHint inlineHint = InlineHint::None;
  /// `optnone`: only the required passes may touch it.
  bool mustNotBeOptimized = false;
  bool isCold = false;
  bool favoursSize = false;
  /// `minsize`: it gives up speed for any saving in size. It favours size too.
  bool minimizesSize = false;
  bool isHot = false;
  /// \cond internal
  /// It is not part of the C library itself, nor built with `-fno-builtin`.
  bool mayCallLibrary = true;
  bool mayMakeTailCalls = true;
  bool mayUseTables = true;
  /// An object may lie at address 0.
  bool isNullValid = false;
  /// Merely to move a float may set the quiet bit of a NaN, as the x87's registers do.
  bool quietsNaNs = false;
  /// It has a call that is `noduplicate`.
  bool mustNotBeCopied = false;
  /// It relies on having a frame of its own, as `va_start`, `setjmp` and a computed goto do.
  bool needsOwnFrame = false;
  /// \endcond
};

/// A function, global variable or alias.
///
/// Bodies name a symbol with a constant, wherever they need it. That spares the routing, and keeps
/// lambdas independent of each other. `Module::Link` derives the root region's edges from those
/// uses.
struct Symbol {
  // A new member needs a word in the text: see `tools/driver/text/Format.cpp`.
  enum class Kind : uint8_t { Function, Variable, Alias };

  Kind kind;
  std::string name;
  /// A function's signature, or what a variable holds.
  TypePtr valueType;
  uint32_t addressSpace = 0;
  /// \cond internal
  /// The object in the source module, if it came from one.
  Handle source = nullptr;
  /// \endcond

  /// Its definition may go when nothing in the module refers to it.
  bool isDiscardable = false;
  /// No other module can name it.
  bool isLocal = false;
  /// Another definition, or other contents, may take its place when the program is linked or
  /// loaded.
  bool isInterposable = false;
  /// Not even an equivalent definition may take its place, as one may for an inline function.
  bool isExact = false;
  bool isConstant = false;
  FunctionTraits traits = {};
  /// \cond internal
  /// The source module defines it, whether or not that definition is in the graph.
  bool isDefinedInSource = false;
  /// What its body was found to do, once a pass has looked.
  std::optional<Effects> foundEffects = std::nullopt;
  /// The nodes with lower ids are those that the claims about its effects cover.
  size_t numCoveredNodes = SIZE_MAX;
  /// It may do more than the calls to it say.
  bool hasOutgrownCalls = false;
  /// What it keeps alive besides the symbols in its body: an aliasee, a personality, its comdat.
  std::vector<Symbol *> references = {};

  /// For an alias: the function that it is sure to stand for, or null.
  Symbol *aliasee = nullptr;
  /// \endcond
  /// Its lambda or delta. Without one, it is an import.
  rvsdg::DefinitionNode *definition = nullptr;
  bool isRemoved = false;
  /// Its position in the module.
  size_t index = 0;
  /// A function's; see `Attributes.hpp`. Null if it has none.
  const Attributes *attributes = nullptr;
  /// How often a profile says that the function was entered.
  std::optional<uint64_t> entryCount = std::nullopt;
  /// \cond internal
  /// Of those entries, the ones from calls in the module, when `update-counts` last added them up.
  std::optional<uint64_t> numDirectEntries = std::nullopt;
  /// The table's row for an intrinsic or a library function, or null.
  const OperationInfo *info = nullptr;
  uint32_t callingConvention = 0;
  uint64_t alignment = 1;
  bool isThreadLocal = false;
  bool hasSection = false;
  /// As a weak import is if nothing defines it.
  bool mayBeNull = false;
  /// Only code can get its address, from a table that the loader fills.
  bool isFromDll = false;
  /// \endcond

  rvsdg::LambdaNode *lambda() const { return As<rvsdg::LambdaNode>(definition); }
  /// \cond internal
  /// Whether another module defines it.
  bool IsOnlyDeclared() const { return !definition && !isDefinedInSource && !isLocal; }
  /// \endcond
};

} // namespace jlm::llvm
