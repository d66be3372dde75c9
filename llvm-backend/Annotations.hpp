#pragma once

#include "llvm-backend/Vocabulary.hpp"

#include <llvm/IR/GEPNoWrapFlags.h>
#include <llvm/IR/Instruction.h>

namespace jlm::backend {

ir::GEPNoWrapFlags AddressFlags(Flags flags);

/// Gives the instruction its location, metadata and flags. Loop hints are left to the back edges.
void Annotate(ir::Instruction &instruction, const rvsdg::Annotations &annotations);

} // namespace jlm::backend
