#include "rvsdg/Version.hpp"
#include "tools/driver/processes/Runner.hpp"
#include "tools/python/bindings/Gil.hpp"
#include "tools/python/bindings/Objects.hpp"
#include "tools/python/bindings/Parts.hpp"

namespace jlm::python {
namespace {

template <class... Details>
void Raise(const char *className, const std::exception &error, const Details &...details) {
  const py::object raised =
      Instantiate(className, py::make_tuple(Text(std::string(error.what())), details...));
  PyErr_SetObject(py::type::handle_of(raised).ptr(), raised.ptr());
}

void Translate(std::exception_ptr thrown) {
  constexpr std::array Reasons{
      "undefined behaviour", "budget spent", "refused", "aborted", "exited", "wrong claim"};
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const llvm::Stop &stop) {
    Raise("ExecutionError", stop, Reasons.at(static_cast<size_t>(stop.reason())), stop.status());
  } catch (const driver::Crash &crash) {
    Raise("ExecutionError", crash, "crashed");
  } catch (const driver::StaleError &error) {
    Raise("StaleError", error);
  } catch (const Error &error) {
    Raise("Error", error);
  } catch (const driver::UserError &error) {
    Raise("InputError", error);
  } catch (const std::system_error &error) {
    PyErr_SetObject(PyExc_OSError,
                    py::make_tuple(error.code().value(), Text(std::string(error.what()))).ptr());
  }
}

/// It is a module of the package, and not of `jlm._jlm`.
py::module_ NewModule(const char *name, const char *doc) {
  auto module = py::reinterpret_borrow<py::module_>(PyImport_AddModule(name));
  module.doc() = doc;
  return module;
}

/// These only refer to something. `dataclasses.asdict`, and so pandas, copies each field deeply.
template <class... Objects>
void BindDeepCopies() {
  (Class<Objects>().Method(
       "__deepcopy__", [](const Objects &self, const py::object &) { return self; }, "memo"_a),
   ...);
}

} // namespace

Text DescribeOrSayWhyNot(const std::function<std::string()> &describe) {
  try {
    return describe();
  } catch (const Error &error) {
    return "<" + std::string(error.what()) + ">";
  }
}

} // namespace jlm::python

PYBIND11_MODULE(_jlm, module) {
  using namespace jlm::python;
  module.doc() = "The compiled part of jlm. Import the package, which has all its names.";
  module.attr("__version__") = JLM_VERSION;
  py::register_local_exception_translator(Translate);
  StopWorkAtExit();
  ReleaseSharedAtExit(module);

  py::module_ terms =
      NewModule("jlm.terms", "The names and operations in which rules are written.");
  py::module_ analysis = NewModule("jlm.analysis", "The questions that jlm's own passes ask.");
  py::module_ steps = NewModule("jlm.steps", "Changes that many passes need.");
  BindTypes(module);
  BindNodes(module);
  BindPorts(module);
  BindSymbols(module);
  BindPrograms(module);
  BindPasses(module);
  BindTerms(terms);
  BindRules(module);
  BindBuilders(module);
  BindBlocks(module);
  BindRunners(module);
  BindAnalyses(analysis);
  BindSteps(steps);
  BindDeepCopies<TypeObject, SymbolObject, RegionObject, NodeObject, InputObject, OutputObject>();
  SealClasses();
}
