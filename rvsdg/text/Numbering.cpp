#include "rvsdg/text/Numbering.hpp"

#include "rvsdg/text/Lines.hpp"

#include <fmt/core.h>

#include <charconv>

namespace jlm::rvsdg {

ReferenceParts::ReferenceParts(std::string_view reference) : stem(reference.substr(1)) {
  size_t start = stem.size();
  while (start > 0 && stem[start - 1] >= '0' && stem[start - 1] <= '9')
    --start;
  if (reference[0] == '@' || start == stem.size() || (start > 0 && stem[start - 1] != '.'))
    return;
  // It has 31 bits, so that there is room for the numbers of later values.
  int32_t value = 0;
  if (std::from_chars(&stem[start], std::to_address(stem.end()), value).ec == std::errc())
    number = value;
  stem = stem.substr(0, start > 0 ? start - 1 : 0);
}

std::string ReferenceParts::name() const {
  return stem.starts_with('"') ? Unquoted(stem) : std::string(stem);
}

void Numbering::Request(uint32_t number, Output &value) {
  Output *&holder = values_[number];
  if (holder)
    return;
  holder = &value;
  if (value.id() >= numbers_.size())
    numbers_.resize(value.id() + 1, None);
  numbers_[value.id()] = number;
  next_ = std::max(next_, number + 1);
}

void Numbering::Finish() {
  for (const auto &[reference, slot] : mentions_) {
    const std::optional<uint32_t> number = ReferenceParts(reference).number;
    Output *const *value = number ? values_.Find(*number) : nullptr;
    if (!value)
      throw TextFault(reference,
                      fmt::format("{} is not defined in this function", Excerpted(reference)));
    *slot = *value;
  }
  numbers_.resize(arena_.NumOutputIds(), None);
  for (uint32_t &number : numbers_)
    number = number == None ? next_++ : number;
  arena_.SetNumbers(std::move(numbers_));
}

} // namespace jlm::rvsdg
