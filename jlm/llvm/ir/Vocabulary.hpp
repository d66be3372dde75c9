#pragma once

/// \file
/// The names of the graph that the dialect and its passes use on nearly every line.

#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {
class RuleSet;
}

namespace jlm::llvm {

using rvsdg::As;
using rvsdg::Declared;
using rvsdg::Flags;
using rvsdg::Handle;
using rvsdg::Input;
using rvsdg::Is;
using rvsdg::Node;
using rvsdg::Output;
using rvsdg::Outputs;
using rvsdg::Region;
using rvsdg::RuleSet;
using rvsdg::SimpleNode;
using rvsdg::Type;
using rvsdg::TypePtr;
using rvsdg::Types;

} // namespace jlm::llvm
