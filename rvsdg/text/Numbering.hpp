#pragma once

#include "rvsdg/FlatMap.hpp"
#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

/// The number in `%7` or `%sum.7`, and the name before it.
struct ReferenceParts {
  explicit ReferenceParts(std::string_view reference);

  std::string name() const;

  /// As it is spelled, with any quotes.
  std::string_view stem;
  std::optional<uint32_t> number;
};

/// Lets the values of one arena keep the numbers that the text gives them.
class Numbering {
public:
  explicit Numbering(Arena &arena) : arena_(arena) {}

  /// The first value that asks for a number gets it.
  void Request(uint32_t number, Output &value);
  /// For a note, which may name a value of any region, also further down. `Finish` fills the slot.
  void Mention(std::string_view reference, Output *&slot) {
    mentions_.emplace_back(reference, &slot);
  }
  /// Gives the other values the next higher numbers. Throws a `TextFault` for a wrong mention.
  void Finish();

private:
  static constexpr uint32_t None = UINT32_MAX;

  Arena &arena_;
  FlatMap<uint32_t, Output *> values_;
  /// By id.
  std::vector<uint32_t> numbers_;
  uint32_t next_ = 0;
  std::vector<std::pair<std::string_view, Output **>> mentions_;
};

} // namespace jlm::rvsdg
