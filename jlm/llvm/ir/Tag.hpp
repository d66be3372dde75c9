#pragma once

#include <string_view>

namespace jlm::llvm {

/// The metadata `!jlm.tag !{!"jlm.tag", i32 N}` on an instruction is `Annotations::tag` on its
/// node. With it, a tool can follow instructions into the graph and out again.
constexpr std::string_view TagName = "jlm.tag";

} // namespace jlm::llvm
