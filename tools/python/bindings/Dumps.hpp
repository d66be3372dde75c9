#pragma once

#include "tools/python/bindings/Objects.hpp"

namespace jlm::python {

/// The text of one function, or for null of the whole program. The format and the facts have the
/// names that `--emit` and `--annotate` take.
Text Dump(driver::Session &session, const llvm::Symbol *function, const std::string &format,
          const std::vector<std::string> &facts = {});

/// A page of the viewer as an element of a notebook.
Text AsFrame(const std::string &page);

} // namespace jlm::python
