#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Like `PassContext::RemarkMissed`, for a node that a write to memory has kept as it is. A name
/// for the write follows the text, such as "the store at x.c:3:8".
void RemarkObstacle(const PassContext &context, const Node &node, std::string_view text,
                    const Node &write);

} // namespace jlm::transforms
