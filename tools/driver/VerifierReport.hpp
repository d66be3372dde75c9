#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace jlm::driver {

/// The first fault in a report of LLVM's verifier, and the first thing that it is about.
inline std::string FirstFaultIn(::llvm::StringRef report) {
  const auto [fault, rest] = report.split('\n');
  const ::llvm::StringRef subject = rest.split('\n').first.trim();
  return subject.empty() ? fault.str() : fault.str() + " (" + subject.str() + ")";
}

} // namespace jlm::driver
