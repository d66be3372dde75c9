#pragma once

#include <stdexcept>

namespace jlm::tool {

/// A check has found that a pass or a rule is wrong. The message names it.
class Miscompile : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace jlm::tool
