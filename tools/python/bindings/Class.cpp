#include "tools/python/bindings/Class.hpp"

namespace jlm::python {
namespace {

std::vector<PyTypeObject *> allClasses;

PyObject *Construct(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
  if (PyObject *constructor = PyDict_GetItemString(type->tp_dict, "_create"))
    return PyObject_Call(constructor, arguments, keywords);
  return PyErr_Format(PyExc_TypeError, "cannot create '%s' instances", type->tp_name);
}

} // namespace

PyTypeObject *NewClass(py::module_ &module, const char *name, const char *doc, PyTypeObject *base,
                       size_t size, destructor free) {
  const std::string fullName = std::string("jlm.") + name;
  std::array slots{PyType_Slot{Py_tp_doc, const_cast<char *>(doc)},
                   PyType_Slot{Py_tp_new, reinterpret_cast<void *>(Construct)},
                   PyType_Slot{Py_tp_dealloc, reinterpret_cast<void *>(free)}, PyType_Slot{}};
  PyType_Spec spec{fullName.c_str(), static_cast<int>(size), 0,
                   Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots.data()};
  PyObject *type = PyType_FromSpecWithBases(&spec, reinterpret_cast<PyObject *>(base));
  if (!type)
    throw py::error_already_set();
  module.attr(py::handle(type).attr("__name__")) = py::handle(type);
  return allClasses.emplace_back(reinterpret_cast<PyTypeObject *>(type));
}

void SealClasses() {
  for (PyTypeObject *type : allClasses)
    type->tp_flags = (type->tp_flags & ~Py_TPFLAGS_BASETYPE) | Py_TPFLAGS_IMMUTABLETYPE;
}

} // namespace jlm::python
