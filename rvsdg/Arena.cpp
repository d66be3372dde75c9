#include "rvsdg/Arena.hpp"

#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

void Arena::Grow(size_t leastBytes) {
  // Chunks stay small, so that little of the last is wasted, and any hole in the heap serves.
  constexpr size_t MinChunk = 1024;
  constexpr size_t MaxChunk = size_t{32} * 1024;
  const size_t size = std::max(leastBytes, std::clamp(storage_.numBytes / 4, MinChunk, MaxChunk));
  // NOLINTNEXTLINE(modernize-avoid-c-arrays)
  storage_.chunks.push_back(std::make_unique_for_overwrite<std::byte[]>(size));
  storage_.room = {storage_.chunks.back().get(), size};
  storage_.numBytes += size;
}

void Arena::Release() {
  if (witness_)
    return;
  // Clearing would keep their buckets.
  names_ = decltype(names_)();
  replacements_ = decltype(replacements_)();
  storage_ = {};
}

std::string_view Arena::NameOf(const Output &output) const {
  const auto found = names_.find(&output);
  return found == names_.end() ? std::string_view() : found->second;
}

void Arena::SetName(const Output &output, std::string_view name) {
  if (name.empty())
    return;
  char *stored = Allocate<char>(name.size());
  std::ranges::copy(name, stored);
  names_[&output] = std::string_view(stored, name.size());
}

void Arena::SetNumbers(std::vector<uint32_t> numbers) {
  numbers_ = std::move(numbers);
  numberOffset_ = numbers_.empty() ? 0 : std::ranges::max(numbers_) + 1 - numbers_.size();
}

void Arena::RecordReplacement(const Output &old, Output &replacement) {
  if (!hasNotes_)
    return;
  // The replacement is in use, so whatever once replaced it is out of date. This rules out cycles.
  if (Output **outdated = replacements_.Find(&replacement))
    *outdated = nullptr;
  replacements_[&old] = &replacement;
}

Output &Arena::LatestVersionOf(Output &output) const {
  Output *latest = &output;
  for (auto *next = replacements_.Find(latest); next && *next; next = replacements_.Find(latest))
    latest = *next;
  return *latest;
}

} // namespace jlm::rvsdg
