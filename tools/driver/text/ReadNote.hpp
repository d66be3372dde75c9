#pragma once

#include "rvsdg/text/Scope.hpp"
#include "tools/driver/text/OperationLine.hpp"

namespace jlm::driver::text {

/// Takes a debug record after its `#`, and puts it behind the latest node of the scope's region.
/// `line` has the record as its tokens.
void ReadNote(const OperationLine &line, const rvsdg::Scope &scope);

} // namespace jlm::driver::text
