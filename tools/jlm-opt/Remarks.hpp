#pragma once

// Where the passes' remarks go: to `--remarks`, and into LLVM's own channel, which serves `-Rpass`,
// `-pass-remarks` and optimization records.

#include "tools/jlm-opt/CommandLine.hpp"
#include "transforms/Registry.hpp"

#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/raw_ostream.h>

namespace jlm::tool {

/// Null if nobody listens. A pass may run several times, but each thing about a place is said once.
transforms::RemarkHandler ChooseRemarkHandler(const CommandLine &line,
                                              const transforms::Registry &registry,
                                              ::llvm::LLVMContext &context);

/// Makes a context of our own listen as the flags ask. In the pass plugin, the host does that.
class RemarkListener {
public:
  /// Throws a `UserError` for a bad pattern. Both must outlive it.
  RemarkListener(const RemarkRequests &requests, ::llvm::LLVMContext &context);
  RemarkListener(const RemarkListener &) = delete;
  RemarkListener &operator=(const RemarkListener &) = delete;
  ~RemarkListener();

  /// Writes the optimization record, if one is asked for.
  void Finish();

private:
  const RemarkRequests &requests_;
  ::llvm::LLVMContext &context_;
  std::string record_;
  ::llvm::raw_string_ostream stream_{record_};
};

} // namespace jlm::tool
