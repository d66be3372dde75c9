// What `LoadPlugin` loads for a Python file. It names Python's library only at run time, so that a
// package of jlm need not depend on that.

#include "tools/driver/LoadPlugin.hpp"

#include <dlfcn.h>

namespace {

void *Open(const char *library, int scope) {
  void *handle = dlopen(library, RTLD_NOW | scope);
  if (!handle)
    throw std::runtime_error(std::string("cannot load Python: ") + dlerror());
  return handle;
}

} // namespace

extern "C" void JlmLoadScript(const std::string &path, jlm::transforms::Registry &registry) {
  // Extension modules, such as NumPy's, take Python's functions from the global scope.
  Open(JLM_PYTHON_LIBRARY, RTLD_GLOBAL);
  void *embedded = Open("$ORIGIN/jlm-python-embedded.so", RTLD_LOCAL);
  reinterpret_cast<decltype(JlmLoadScript) *>(dlsym(embedded, "JlmRunScript"))(path, registry);
}
