#pragma once

#include <random>
#include <string>

namespace jlm::tests {

/// A function `@f` that nests operations at random, from so few operands that many rules apply.
std::string RandomText(std::mt19937_64 &random);

} // namespace jlm::tests
