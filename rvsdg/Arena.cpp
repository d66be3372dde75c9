#include "rvsdg/Arena.hpp"

#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

void Arena::Release() {
  // The copy of a note, in another lambda, may name a constant of this one.
  if (witness_ || hasNotes_)
    return;
  // Clearing would keep their buckets.
  names_ = decltype(names_)(&memory_);
  replacements_ = decltype(replacements_)(&memory_);
  memory_.release();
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
  replacements_.erase(&replacement);
  replacements_[&old] = &replacement;
}

Output &Arena::LatestVersionOf(Output &output) const {
  Output *latest = &output;
  for (auto next = replacements_.find(latest); next != replacements_.end();
       next = replacements_.find(latest))
    latest = next->second;
  return *latest;
}

} // namespace jlm::rvsdg
