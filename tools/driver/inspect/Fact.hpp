#pragma once

#include "rvsdg/TextDump.hpp"
#include "rvsdg/dump/JsonExtension.hpp"

#include <nlohmann/json.hpp>

namespace jlm::driver {

/// One thing that is known, in words and as fields.
struct Fact {
  /// A fact about a value, whose comment reads as in "%i.14 is 0..99".
  static Fact About(const rvsdg::Output &value, std::string_view topic, std::string_view verb,
                    std::string text, rvsdg::Json fields) {
    return {topic, (rvsdg::Reference(value) + " ").append(verb) + " ", std::move(text),
            std::move(fields), &value};
  }

  /// In a table, the text follows the topic. In a comment, it follows the lead.
  std::string_view topic;
  std::string lead;
  std::string text;
  rvsdg::Json fields;
  /// The value that it is about; null for the node or the region itself.
  const rvsdg::Output *subject = nullptr;
};

} // namespace jlm::driver
