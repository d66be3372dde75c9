#pragma once

#include "rvsdg/Error.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <string_view>

namespace jlm::tests {

inline testing::AssertionResult Contains(std::string_view text, std::string_view fragment) {
  if (text.find(fragment) != std::string_view::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no \"" << fragment << "\" in:\n" << text;
}

inline testing::AssertionResult Fails(const std::function<void()> &action,
                                      std::string_view fragment) {
  try {
    action();
  } catch (const rvsdg::Error &error) {
    return Contains(error.what(), fragment);
  }
  return testing::AssertionFailure() << "no error was thrown";
}

} // namespace jlm::tests

/// Expects the statement to throw an `rvsdg::Error` whose message holds the fragment.
#define EXPECT_ERROR(statement, fragment)                                                          \
  EXPECT_TRUE(::jlm::tests::Fails([&] { statement; }, fragment))
