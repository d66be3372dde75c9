#include "jlm/llvm/interpreter/library/Strings.hpp"

#include <llvm/ADT/StringMap.h>

namespace jlm::llvm::interpreter {
namespace {

template <void (Memory::*Write)(const Cell &, const Cell &, uint64_t)>
uint64_t WriteBlock(Invocation &call) {
  (call.machine.memory().*Write)(call[0], call[1], call.Number(2));
  call.results = {call[0]};
  return call.Number(2);
}

/// The difference of the first bytes that differ, as the GNU C library gives it.
uint64_t Compare(Invocation &call, std::string_view a, std::string_view b) {
  const auto [left, right] = std::ranges::mismatch(a, b);
  const auto byteAt = [](auto position, std::string_view text) {
    return position == text.end() ? 0U : static_cast<uint8_t>(*position);
  };
  call.results = {{byteAt(left, a) - byteAt(right, b)}};
  return a.size() + b.size();
}

uint64_t CompareBlocks(Invocation &call) {
  Memory &memory = call.machine.memory();
  return Compare(call, memory.Read(call[0], call.Number(2)), memory.Read(call[1], call.Number(2)));
}

uint64_t CompareStrings(Invocation &call) {
  Memory &memory = call.machine.memory();
  return Compare(call, memory.ReadString(call[0]), memory.ReadString(call[1]));
}

uint64_t MeasureString(Invocation &call) {
  call.results = {{call.machine.memory().ReadString(call[0]).size()}};
  return call.results[0].bits;
}

uint64_t CopyStringTo(Invocation &call, uint64_t offset) {
  Memory &memory = call.machine.memory();
  const uint64_t size = memory.ReadString(call[1]).size() + 1;
  memory.CopyApart(call[0].Plus(offset), call[1], size);
  call.results = {call[0]};
  return offset + size;
}

/// Each gives the number of bytes that it has touched.
const ::llvm::StringMap<uint64_t (*)(Invocation &)> &Table() {
  static const ::llvm::StringMap<uint64_t (*)(Invocation &)> table{
      {"memcpy", WriteBlock<&Memory::CopyApart>},
      {"memmove", WriteBlock<&Memory::Copy>},
      {"memset", WriteBlock<&Memory::Fill>},
      {"memcmp", CompareBlocks},
      {"bcmp", CompareBlocks},
      {"strcmp", CompareStrings},
      {"strlen", MeasureString},
      {"strcpy", [](Invocation &call) { return CopyStringTo(call, 0); }},
      {"strcat",
       [](Invocation &call) {
         return CopyStringTo(call, call.machine.memory().ReadString(call[0]).size());
       }},
  };
  return table;
}

} // namespace

Intercept FindStringFunction(std::string_view name) {
  const auto function = Table().lookup(name);
  if (!function)
    return nullptr;
  return [function](Invocation &call) {
    if (call.machine.IsSealed() && !call.plan.site.mayBeBuiltin)
      Refuse("a call that must not be taken for one to the C library");
    call.machine.Spend(function(call) / Machine::BytesPerStep);
  };
}

} // namespace jlm::llvm::interpreter
