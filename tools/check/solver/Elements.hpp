#pragma once

#include "tools/check/solver/Behaviour.hpp"

namespace jlm::solver {

/// The result of a constant, or of an operation that only moves bits and elements about. Nothing
/// for any other.
std::optional<Scalars> Arrange(const rvsdg::SimpleOperation &operation,
                               std::span<const Scalars> operands, Behaviour &behaviour);

/// The same bits as scalars of other types, as a store and a load would give them. Each is poison
/// if one that it has bits from is.
Scalars Repack(const Scalars &scalars, std::span<const Type *const> types, const World &world);

} // namespace jlm::solver
