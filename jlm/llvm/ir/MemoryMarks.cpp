#include "jlm/llvm/ir/MemoryMarks.hpp"

#include "jlm/llvm/ir/InternPool.hpp"
#include "rvsdg/TextDump.hpp"

namespace jlm::llvm {
namespace {

uint32_t NumberOf(const MemorySet::Part &part) {
  return part.object->number;
}

} // namespace

std::string MemoryObject::NameOf(const Symbol &symbol, const Output *address) {
  const std::string global = "@" + rvsdg::QuoteName(symbol.name);
  return address ? global + ":" + rvsdg::Reference(*address) : global;
}

void WidenMarksToObjects(rvsdg::Annotations &annotations, Module &module) {
  const auto widen = [&](const MemorySet *set) {
    std::vector<MemorySet::Part> parts = set->parts();
    for (MemorySet::Part &part : parts)
      part.bytes = ByteRange::Whole();
    return &module.pool().Intern(MemorySet(std::move(parts), set->others()));
  };
  const auto *marks = MetadataOf<MemoryMarks>(annotations);
  if (marks && !marks->touched->parts().empty())
    SetMetadata(annotations, module, MemoryMarks{widen(marks->touched), widen(marks->written)});
}

MemorySet::MemorySet(std::vector<Part> parts, Exposure others)
    : parts_(std::move(parts)), others_(others) {
  std::erase_if(parts_, [&](const Part &part) { return part.object->exposure >= others; });
  std::ranges::sort(parts_, {},
                    [](const Part &part) { return std::pair(NumberOf(part), part.bytes); });
  parts_.erase(std::ranges::unique(parts_).begin(), parts_.end());
  for (const Part &part : parts_)
    highest_ = std::max(highest_, part.object->exposure);
  if (others != Exposure::None)
    highest_ = Exposure::Escaped;
}

bool MemorySet::Overlaps(const MemorySet &other) const {
  if (IsEmpty() || other.IsEmpty())
    return false;
  if (others_ <= other.highest_ || other.others_ <= highest_)
    return true;
  if (parts_.size() > other.parts_.size())
    return other.Overlaps(*this);
  return std::ranges::any_of(parts_, [&](const Part &own) {
    return std::ranges::any_of(std::ranges::equal_range(other.parts_, NumberOf(own), {}, NumberOf),
                               [&](const Part &part) { return part.bytes.Overlaps(own.bytes); });
  });
}

} // namespace jlm::llvm
