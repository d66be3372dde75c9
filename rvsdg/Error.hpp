#pragma once

/// \file
/// The one exception that the graph throws.

#include <stdexcept>

namespace jlm::rvsdg {

/// Misuse of the library, or a broken invariant of the graph.
class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace jlm::rvsdg
