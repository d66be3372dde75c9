#pragma once

// Each of these adds its names to a module, and is in the file of that name.

#include <pybind11/pybind11.h>

namespace jlm::python {

void BindTypes(pybind11::module_ &module);
void BindNodes(pybind11::module_ &module);
void BindPorts(pybind11::module_ &module);
void BindSymbols(pybind11::module_ &module);
void BindPrograms(pybind11::module_ &module);
void BindPasses(pybind11::module_ &module);
void BindRules(pybind11::module_ &module);
void BindBuilders(pybind11::module_ &module);
void BindBlocks(pybind11::module_ &module);
void BindRunners(pybind11::module_ &module);
void BindTerms(pybind11::module_ &terms);
void BindAnalyses(pybind11::module_ &analysis);
void BindSteps(pybind11::module_ &steps);

} // namespace jlm::python

/// Makes `jlm._jlm`.
extern "C" PyObject *PyInit__jlm(); // NOLINT(bugprone-reserved-identifier): Python's name for it.
