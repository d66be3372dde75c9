#pragma once

#include "llvm-frontend/Import.hpp"

namespace llvm {
struct SlotMapping;
}

namespace jlm::rvsdg {
class Dialect;
}

namespace jlm::driver::text {

/// The two parts of a text, as views of it.
struct Parts {
  /// Throws a `TextFault` for a version that is too new, and for several texts in one.
  explicit Parts(std::string_view text);

  bool hasVersion = false;
  std::string_view graph;
  /// Nothing if there is none.
  std::optional<std::string_view> llvm;
};

/// Whether the text begins as only that of a graph does.
bool BeginsAsGraph(std::string_view text);

/// Reads the graph's part. `module` and `slots` are LLVM's part, which becomes
/// the graph's source. Throws a `TextFault`.
frontend::ImportedModule ReadGraph(std::string_view text, ::llvm::Module &module,
                                   const ::llvm::SlotMapping &slots,
                                   std::span<const std::shared_ptr<rvsdg::Dialect>> dialects);

} // namespace jlm::driver::text
