#pragma once

/// \file
/// The error for bad input. Misuse of the library is an `rvsdg::Error`.

#include <stdexcept>

namespace jlm::driver {

/// A fault in what the user gave us, as opposed to one of ours. The message names the file.
class UserError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace jlm::driver
