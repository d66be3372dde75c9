#pragma once

// Gives back the memory of what was removed from a lambda.

#include "rvsdg/Definitions.hpp"

namespace jlm::rvsdg {

/// Makes each note mention the latest versions of its values, and forgets the replacements. That
/// decides what a note says if a replaced value comes into use again.
void SettleNotes(LambdaNode &lambda);

/// Does that, and moves the body to new storage, in the order of its nodes, if much of the old is
/// garbage. Ids and the order of each value's users stay, so no pass can tell. All pointers into
/// the body go stale. It may hold no definitions.
void Compact(LambdaNode &lambda);

/// Frees the body of a lambda that nothing will look into again, or link to others.
void Discard(LambdaNode &lambda);

} // namespace jlm::rvsdg
