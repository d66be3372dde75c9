#pragma once

#include "llvm-backend/Vocabulary.hpp"

#include <llvm/IR/GEPNoWrapFlags.h>
#include <llvm/IR/Instruction.h>

namespace jlm::backend {

class MetadataExporter;

/// Attaches a tag, as the front end reads it.
void SetTag(ir::Instruction &instruction, uint32_t tag);

ir::GEPNoWrapFlags AddressFlags(Flags flags);

/// Gives the instruction its location, metadata and flags. Loop hints are left to the back edges.
/// A branch must have all its successors.
void Annotate(MetadataExporter &metadata, ir::Instruction &instruction,
              const rvsdg::Annotations &annotations);

} // namespace jlm::backend
