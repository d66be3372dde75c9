#include "tools/driver/LoadPlugin.hpp"

#include "tools/driver/Files.hpp"
#include "transforms/Plugin.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

namespace jlm::driver {
namespace {

/// Only the library that this loads knows Python, so nothing else needs that.
void LoadScript(const std::string &path, transforms::Registry &registry) {
  // The dynamic linker puts in the folder of this program, or of the pass plugin.
  void *loader = dlopen("$ORIGIN/../lib/jlm-python-loader.so", RTLD_NOW | RTLD_LOCAL);
  if (!loader)
    throw UserError(path + ": cannot load the plugin: this program lacks jlm's Python module");
  try {
    reinterpret_cast<decltype(LoadPlugin) *>(dlsym(loader, "JlmLoadScript"))(path, registry);
  } catch (const std::exception &error) {
    throw UserError(path + ": " + error.what());
  }
}

} // namespace

void LoadPlugin(const std::string &path, transforms::Registry &registry) {
  if (::llvm::StringRef(path).ends_with_insensitive(".py"))
    return LoadScript(path, registry);
  // A name without a folder would be looked for among the system's libraries.
  const std::string file = path.find('/') == std::string::npos ? "./" + path : path;
  void *library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!library) {
    ::llvm::StringRef reason = dlerror();
    reason.consume_front(file + ": ");
    throw UserError(fmt::format("{}: cannot load the plugin: {}", path, reason.str()));
  }
  const auto *plugin = static_cast<const transforms::Plugin *>(dlsym(library, "JlmPlugin"));
  if (!plugin)
    throw UserError(path + ": not a plugin for jlm; define one with JLM_PLUGIN");
  if (plugin->version != std::string_view(JLM_VERSION))
    throw UserError(fmt::format("{}: the plugin is for jlm {}; build it again for jlm {}", path,
                                plugin->version, JLM_VERSION));
  // Types and operations are interned by the address of their class.
  if (plugin->sharedClass != &typeid(llvm::IntegerType))
    throw UserError(path + ": the plugin has private copies of jlm's classes; build it with "
                           "-fvisibility=default, and without -Bsymbolic");
  try {
    plugin->extend(registry);
  } catch (const std::exception &error) {
    throw UserError(path + ": " + error.what());
  }
}

} // namespace jlm::driver
