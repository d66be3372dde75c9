#pragma once

// The terms that a pattern matches.

#include "tools/check/Term.hpp"

namespace jlm::transforms::check {

/// The widths of the integers at which rules are checked.
constexpr std::array<uint32_t, 11> CheckedWidths{1, 2, 3, 4, 5, 6, 7, 8, 16, 32, 64};
/// The formats of floats, the smallest first. The solver has no model of x87's and PowerPC's.
constexpr std::array CheckedFormats{FloatFormat::Half, FloatFormat::BFloat, FloatFormat::Float,
                                    FloatFormat::Double, FloatFormat::Quad};

/// One for each way to give its parts those types, the smallest first. Each name is a parameter,
/// that of a constant too, and the operations have only the flags that the pattern asks for.
std::vector<Term> InstancesOf(const pattern::Pattern &pattern);

/// The largest type of floats in the term, or else its widest integer type.
const Type &WidestTypeIn(const Term &term);
/// It grows along `CheckedWidths` and then along `CheckedFormats`.
size_t RankOf(const Type &type);

/// With more flags on the operations: for each, some of those that `varied` gives for it.
Term WithFlags(Term instance, Choices &choices, const std::function<Flags(const Term &)> &varied);

/// The bits of constants, by their names.
using Constants = std::map<size_t, APInt>;
/// The names of the constants, with their types.
std::map<size_t, const Type *> ConstantsIn(const Term &instance);
/// With these in place of the parameters.
Term WithConstants(Term instance, const Constants &constants);
/// All values of a type of up to 8 bits. Of another, those that rules tend to get wrong.
std::vector<APInt> ConstantsToTry(const Type &type);

/// The same on vectors of two lanes. Nothing if it has pointers.
std::optional<Term> OnVectors(Term instance);

} // namespace jlm::transforms::check
