#pragma once

/// \file
/// What passes can ask about the module that a graph came from.

#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/DebugRecord.hpp"
#include "jlm/llvm/ir/Symbol.hpp"

namespace jlm::llvm {

class Target;

/// Restates the debug info of a callee's nodes, for their copies at one call.
class InlinedScope {
public:
  virtual ~InlinedScope() = default;
  virtual rvsdg::Annotations Adapt(const rvsdg::Annotations &annotations) = 0;
  /// False if the note has no place in the caller.
  virtual bool Adapt(rvsdg::Note &note) = 0;
};

/// A constant plus the addresses of some globals, each with a factor of 1 or -1.
struct AddressSum {
  int64_t offset = 0;
  std::vector<std::pair<Handle, int>> terms = {};
};

/// What the middle asks about the target, the debug info and the other handles of the module that a
/// graph came from. The answers given here suit a graph that was built by hand.
class Source {
public:
  virtual ~Source() = default;

  virtual const DataLayout &layout() const { return defaultLayout_; }
  /// The processor that the function is compiled for.
  virtual const Target &TargetOf(const Symbol &function);
  /// The source's own object for a type, if it has one.
  virtual Handle HandleOf(const Type & /*type*/) const { return nullptr; }

  /// Empty if the module names no target.
  virtual std::string TargetTriple() const { return {}; }

  /// Where messages about a node should point, or null. For a loop, that is where it begins.
  virtual Handle LocationOf(const rvsdg::Annotations & /*node*/) const { return nullptr; }
  /// "file:line:column" for a node, or empty.
  virtual std::string PlaceOf(const rvsdg::Annotations & /*node*/) const { return {}; }
  /// The record for the value of `size` bytes at `offset` in the variable that `declaration` gives
  /// the address of. Nothing if that cannot be said.
  virtual std::optional<DebugRecord> DescribePart(const DebugRecord & /*declaration*/,
                                                  uint64_t /*offset*/, uint64_t /*size*/) const {
    return std::nullopt;
  }

  /// Where the body of a function starts, or null.
  virtual Handle EntryLocationOf(const Symbol & /*function*/) const { return nullptr; }

  /// The value of a foreign constant, a landing pad's clause or an alias, if it has that form.
  virtual std::optional<AddressSum> SumOf(Handle /*constant*/) const { return std::nullopt; }

  /// Gives a new local function the section, the visibility and the like of the original, and a
  /// place in the debug info.
  virtual void DeclareCopy(Symbol & /*copy*/, const Symbol & /*original*/) const {}
  /// The same for one that is to hold a part of the original's body. It gets the attributes that
  /// say how to compile that.
  virtual void DeclarePart(Symbol & /*part*/, const Symbol & /*original*/) {}
  /// The name of the function that a `ValueProfile` means by that number, or an empty one.
  virtual std::string NameInProfile(uint64_t /*hash*/) { return {}; }
  /// Whether their attributes and their target allow the callee's code to run in the caller.
  /// `isRequired` says that the source asks for it.
  virtual bool AreCompatible(const Symbol & /*caller*/, const Symbol & /*callee*/,
                             bool /*isRequired*/) {
    return true;
  }
  /// Gives the caller what the callee's code needs, such as its personality. May give null.
  virtual std::unique_ptr<InlinedScope>
  BeginInlining(Symbol & /*caller*/, const Symbol & /*callee*/, Handle /*callLocation*/) {
    return nullptr;
  }

private:
  DataLayout defaultLayout_;
};

} // namespace jlm::llvm
