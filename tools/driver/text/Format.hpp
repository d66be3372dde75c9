#pragma once

// What the writer and the reader of a module's text agree on. docs/text.md describes the format.
//
// A text has two parts. The first is the graph. The second is in LLVM's syntax, and holds what the
// graph has only handles for: the globals without their bodies, named types, and metadata.

#include "jlm/llvm/ir/operators/Blas.hpp"
#include "llvm-frontend/Vocabulary.hpp"
#include "rvsdg/Selector.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/GlobalValue.h>

#include <array>

namespace jlm::driver::text {

namespace ir = ::llvm;
using namespace jlm::llvm;
using ir::cast;
using ir::dyn_cast;
using ir::isa;

constexpr uint64_t Version = 1;
/// The first line is this and the version.
constexpr std::string_view VersionLine = "rvsdg version";
/// LLVM's part begins after this line.
constexpr std::string_view LlvmLine = "llvm";
/// A function that is named so, and numbered, is only declared to spell a list of attributes.
constexpr std::string_view AttributesPrefix = "jlm.attributes.";

/// A property that is written only where it is not as usual: by its name, or with "no-" before it.
struct Switch {
  std::string_view name;
  bool *value;
};
using Switches = ir::SmallVector<Switch, 32>;
constexpr std::string_view SwitchOffPrefix = "no-";

Switches SwitchesOf(CallSite &site);
/// Without its found effects.
Switches SwitchesOf(Symbol &symbol);
/// What a function was found to do. They are all off unless written.
Switches SwitchesOfFindings(Effects &effects);
constexpr Effects NoEffects{false, false, false, false};

/// By `InlineHint`.
constexpr auto InlineHintNames =
    std::to_array<std::string_view>({"no-inlinehint", "inlinehint", "alwaysinline", "noinline"});
/// By `TailCall`.
constexpr auto TailCallNames = std::to_array<std::string_view>({"", "tail", "musttail", "notail"});
/// By `StackObject::Role`.
constexpr auto StackRoleNames = std::to_array<std::string_view>({"", "inalloca", "swifterror"});
/// By `DebugRecord::Kind`.
constexpr auto RecordNames = std::to_array<std::string_view>(
    {"dbg_value", "dbg_declare", "dbg_declare_value", "dbg_assign", "dbg_label"});

/// With a parameter for each argument.
std::shared_ptr<const FunctionType> TypeAsCalled(const CallOperation &call);

/// The site of a call that takes those states, has those attributes, and says nothing else.
CallSite UsualSite(States states, const Attributes *attributes);
/// The same for a symbol that LLVM's part does not have.
Symbol UsualSymbol(bool isDefined);
/// The selector that a gamma or theta has if its lines say nothing but `when`.
rvsdg::Selector UsualSelector(const Node &branch);

} // namespace jlm::driver::text
