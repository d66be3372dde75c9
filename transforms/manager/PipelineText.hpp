#pragma once

// Pipelines as text: `inline<threshold=100>,licm,unroll<max-size=500;max-trip-count=64>`. The forms
// of `opt` work too: a level as `default<O2>`, and `function(...)` around passes.

#include "transforms/Registry.hpp"

namespace jlm::transforms {

/// Owns passes that no registry lists, such as the copies of a pass that have other options.
using PassStorage = std::vector<std::shared_ptr<const Pass>>;

/// The parts between those separators that no `<...>` or `(...)` encloses, without spaces around
/// them.
std::vector<std::string_view> SplitOutsideBrackets(std::string_view text, char separator);

/// Throws an error that says what is wrong with a name, an option or a value. The storage must
/// outlive the pipeline; within it, a pass with the same options is the same object.
Pipeline ParsePipeline(std::string_view text, const Registry &registry, PassStorage &storage);

/// What `ParsePipeline` reads. It gives only the options that differ from their defaults.
std::string ToText(const Pipeline &pipeline);

/// Such as `threshold=100`.
std::string ToText(const OptionSetting &option);

} // namespace jlm::transforms
