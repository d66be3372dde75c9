#pragma once

#include "llvm-backend/Vocabulary.hpp"

namespace jlm::backend {

/// The order in which a region's nodes are emitted: their preferred one, which keeps register
/// pressure as the source had it. But code between what chooses a predicate and the gamma
/// on it would keep the jump from being threaded, so that waits until after the gamma where it can.
std::vector<Node *> Schedule(const Region &region);

} // namespace jlm::backend
