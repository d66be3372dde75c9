#include "tools/driver/inspect/MarkChecks.hpp"

#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/TextDump.hpp"

#include <fmt/core.h>

namespace jlm::driver {

using namespace jlm::llvm;

std::optional<std::string> MarkChecks::operator()(const ObservedAccess &access) {
  const auto *marks = MetadataOf<MemoryMarks>(access.node.annotations);
  // The marks leave out constants.
  if (!marks || !access.isWritable)
    return std::nullopt;
  if (marks->touched->IsEmpty())
    return "this access was said to touch only constants";
  History &history = histories_[access.base];
  if (history.object != access.object)
    history = {access.object, {}};
  auto own = std::ranges::find(history.traces, marks->touched, &Trace::set);
  if (own == history.traces.end())
    own = history.traces.insert(own, {marks->touched, &access.node});

  const auto first = static_cast<uint32_t>(access.offset);
  const auto end = static_cast<uint32_t>(access.offset + access.size);
  own->bytes.resize(std::max(own->bytes.size(), end));
  if (own->bytes.find_first_unset_in(first, end) < 0)
    return std::nullopt;
  own->bytes.set(first, end);
  for (const Trace &other : history.traces) {
    const uint32_t limit = std::min(end, other.bytes.size());
    if (first < limit && other.bytes.find_first_in(first, limit) >= 0 &&
        !other.set->Overlaps(*own->set))
      return fmt::format(
          "the points-to analysis said that this access is apart from one at {} in @{}",
          rvsdg::Reference(other.example->operand(0)),
          rvsdg::QuoteName(FunctionAround(other.example->region())->name));
  }
  return std::nullopt;
}

} // namespace jlm::driver
