#pragma once

#include "rvsdg/text/ReadText.hpp"
#include "tools/driver/text/LlvmPart.hpp"

namespace jlm::driver::text {

/// The users' types and operations.
using Dialects = std::span<const std::shared_ptr<rvsdg::Dialect>>;

/// Reads types, which are spelled as in LLVM.
class TypeReader {
public:
  TypeReader(LlvmPart &part, Dialects dialects);

  /// That of an edge; or null, with nothing taken.
  TypePtr TryRead(Scanner &tokens);
  /// One that is no state.
  TypePtr ReadValueType(Scanner &tokens);
  /// That, or a function's.
  TypePtr ReadSymbolType(Scanner &tokens);
  std::shared_ptr<const FunctionType> ReadSignature(Scanner &tokens);

private:
  TypePtr ReadSequence(Scanner &tokens, bool isVector);
  TypePtr ReadStruct(Scanner &tokens, bool isPacked);

  LlvmPart &part_;
  Dialects dialects_;
  /// Those that are one word.
  ir::StringMap<TypePtr> words_;
};

} // namespace jlm::driver::text
