#pragma once

#include "rvsdg/flow/StructuredBuilder.hpp"
#include "transforms/memory/AllocaUses.hpp"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

namespace jlm::transforms {

/// Tells the debugger the values that the slices of an alloca become, in place of its address.
class SliceNotes {
public:
  using Variable = rvsdg::StructuredBuilder::Variable;

  SliceNotes(Module &module, const Region &body);

  void Declare(Variable variable, const Node &alloca, const Slice &slice);
  /// The store gives the variable that value.
  void NoteWrite(Variable variable, Output &value, Node &store) const;
  /// A gamma's output or a loop value has become the variable's value.
  void NoteJoin(Variable variable, Output &join) const;

private:
  struct Description {
    const DebugRecord *record;
    Handle location;
  };
  using Descriptions = ::llvm::SmallVector<Description, 1>;

  void CollectDeclarations(const Region &region);
  std::vector<rvsdg::Note *> MakeNotes(Variable variable, Output &value) const;

  Module &module_;
  /// By alloca.
  ::llvm::DenseMap<const Node *, Descriptions> declarations_;
  ::llvm::DenseMap<Variable, Descriptions> parts_;
};

} // namespace jlm::transforms
