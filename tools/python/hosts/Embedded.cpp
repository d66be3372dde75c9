// Runs a plugin in Python within jlm-opt or the pass plugin. The bindings are linked in here, and
// take jlm's code from that program, as a plugin in C++ does.

#include "tools/python/bindings/Definitions.hpp"
#include "tools/python/bindings/Parts.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <filesystem>

namespace jlm::python {
namespace {

using Extends = std::vector<driver::Extensions::Extend>;

/// The folder that holds the package.
std::string PackageFolder() {
  Dl_info self{};
  dladdr(reinterpret_cast<void *>(&PackageFolder), &self);
  return std::filesystem::absolute(self.dli_fname).parent_path() / JLM_PYTHON_PACKAGES;
}

/// So that a script's files are flushed, and its `atexit` functions run.
void FinalizeAtExit() {
  static const pid_t starter = gettid();
  std::atexit([] {
    // Any other thread would wait for ever for that one to end.
    if (gettid() != starter)
      return;
    PyGILState_Ensure();
    Py_FinalizeEx();
  });
}

void StartPython() {
  PyConfig config;
  PyConfig_InitPythonConfig(&config);
  config.install_signal_handlers = 0;
  config.configure_c_stdio = 0;
  config.buffered_stdio = 0;
  PyPreConfig before;
  PyPreConfig_InitPythonConfig(&before);
  // The locale is the program's.
  before.configure_locale = 0;
  before.utf8_mode = 1;
  Py_PreInitialize(&before);
  PyConfig_SetBytesString(&config, &config.program_name, JLM_PYTHON_EXECUTABLE);
  const PyStatus status = Py_InitializeFromConfig(&config);
  PyConfig_Clear(&config);
  if (PyStatus_Exception(status))
    throw std::runtime_error(std::string("cannot start Python: ") +
                             (status.err_msg ? status.err_msg : ""));

  const py::module_ sys = py::module_::import("sys");
  sys.attr("path").attr("insert")(0, Text(PackageFolder()));
  sys.attr("modules")["jlm._jlm"] = py::reinterpret_steal<py::object>(PyInit__jlm());
  FinalizeAtExit();
}

Extends RunScript(const std::string &path) {
  const py::gil_scoped_acquire lock;
  const auto before = Definitions().latest();
  const py::object load = py::module_::import("jlm._plugin").attr("load");
  try {
    load(Text(path));
  } catch (const py::error_already_set &error) {
    throw driver::UserError(DescribeFailure(error));
  }
  Extends added = Definitions().After(before);
  if (added.empty())
    throw driver::UserError("not a plugin for jlm; it defines no pass and no rule");
  return added;
}

} // namespace
} // namespace jlm::python

/// A linker asks once for each module, and on several threads. A script runs only the first time.
extern "C" void JlmRunScript(const std::string &path, jlm::transforms::Registry &registry) {
  using namespace jlm::python;
  static std::mutex mutex;
  static auto &scripts = *new std::map<std::string, Extends>();
  const std::scoped_lock lock(mutex);
  if (!Py_IsInitialized()) {
    StartPython();
    PyEval_SaveThread();
  }
  if (!scripts.contains(path))
    scripts.emplace(path, RunScript(path));
  for (const auto &extend : scripts.at(path))
    extend(registry);
}
