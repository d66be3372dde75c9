#include "transforms/Provenance.hpp"

#include "rvsdg/TextDump.hpp"
#include "transforms/provenance/Tracer.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace jlm::transforms {
namespace {

std::string Range(int64_t first, uint64_t width) {
  return width == 1 ? fmt::format("byte {}", first)
                    : fmt::format("bytes {}..{}", first, first + static_cast<int64_t>(width) - 1);
}

std::string RootOf(const Provenance &provenance) {
  if (provenance.kind == Provenance::Kind::Argument)
    return fmt::format("argument {}", provenance.argument);
  return provenance.global ? "@" + rvsdg::QuoteName(provenance.global->name)
                           : Reference(*provenance.object);
}

} // namespace

bool Provenance::operator==(const Provenance &other) const {
  const auto parts = [](const Provenance &p) {
    return std::tie(p.kind, p.width, p.argument, p.global, p.object, p.path, p.offset, p.addend,
                    p.reason);
  };
  return parts(*this) == parts(other) && ::llvm::APInt::isSameValue(bits, other.bits);
}

std::string Provenance::ToString() const {
  if (kind == Kind::Unknown)
    return "unknown: " + std::string(reason);
  if (kind == Kind::Undefined)
    return "undefined";
  if (kind == Kind::Constant)
    return "the constant " + toString(bits, 10, /*Signed=*/true);

  std::string text = RootOf(*this);
  for (size_t i = 0; i + 1 < path.size(); ++i)
    text = fmt::format("the pointer at byte {} at {}", path[i], text);
  if (!path.empty())
    text = Range(path.back(), width) + " at " + text;
  else if (kind == Kind::Argument)
    text = Range(static_cast<int64_t>(offset), width) + " of " + text;
  else
    text = "the address " + text;
  return addend == 0 ? text : fmt::format("{}, plus {}", text, addend);
}

Provenance ProvenanceOf(Output &value) {
  return provenance::Tracer(value.region()).Of(value);
}

Provenance ProvenanceAt(const Node &node, Output &address, int64_t offset, uint64_t width) {
  if (NumMemoryStateInputs(node) == 0 || !Is<PointerType>(address.type()) || width == 0)
    throw rvsdg::Error(
        "expected a node that takes a memory state, a pointer, and at least one byte");
  return provenance::Tracer(node.region()).At(node, address, offset, width);
}

} // namespace jlm::transforms
