#pragma once

/// \file
/// What a shared object defines so that `jlm-opt --load-plugin` can load it.

#include "rvsdg/Version.hpp"
#include "transforms/Registry.hpp"

namespace jlm::transforms {

/// \cond internal
/// What `JLM_PLUGIN` defines. `version` comes first in every version.
struct Plugin {
  /// That of the headers. A program loads only the plugins of its own version.
  const char *version;
  /// That of `IntegerType`. It is the program's own unless the plugin hides its symbols.
  const std::type_info *sharedClass;
  /// Adds the plugin's rules, passes and analyses.
  void (*extend)(Registry &);
};
/// \endcond

} // namespace jlm::transforms

/// Begins the function by which a plugin adds to the registry:
///
///     JLM_PLUGIN(registry) { registry.AddPass({"name", "summary", Pass::Scope::Function, Run}); }
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is the name of a parameter.
#define JLM_PLUGIN(registry)                                                                       \
  static void JlmExtend(::jlm::transforms::Registry &);                                            \
  extern "C" [[gnu::visibility("default")]] const ::jlm::transforms::Plugin JlmPlugin{             \
      JLM_VERSION, &typeid(::jlm::llvm::IntegerType), JlmExtend};                                  \
  static void JlmExtend(::jlm::transforms::Registry &registry)
// NOLINTEND(bugprone-macro-parentheses)
