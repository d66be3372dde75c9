#pragma once

// Python classes whose instances hold one C++ value. They stand in for `pybind11::class_`, whose
// instances Python code can make without a value, through `__new__`, or give another class. Either
// ends in a crash. These are also quicker to make, since no table lists them.

#include "tools/python/bindings/Conversions.hpp"

namespace jlm::python {

/// A value as an instance of the class `jlm.<ClassName>`, or of a subclass. A subclass holds the
/// same type as its base.
template <Name ClassName, class Value>
struct Instance : Value {
  using Held = Value;
  static constexpr const char *Spelling = ClassName.text;
  static inline PyTypeObject *pythonClass = nullptr;

  Instance() = default;
  Instance(Held held, PyTypeObject *exact = pythonClass)
      : Held(std::move(held)), exactClass(exact) {}

  const Held &held() const { return *this; }

  PyTypeObject *exactClass = pythonClass;
};

/// The memory of an instance.
template <class Held>
struct Box {
  static Box &Of(PyObject *object) { return *reinterpret_cast<Box *>(object); }
  static void Free(PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    std::destroy_at(&Of(object).held);
    PyObject_Free(object);
    Py_DECREF(type);
  }

  PyObject head;
  Held held;
};

PyTypeObject *NewClass(py::module_ &module, const char *name, const char *doc, PyTypeObject *base,
                       size_t size, destructor free);
/// From now on, no class can be changed or derived from.
void SealClasses();

/// Defines the class of an `Instance`.
template <class Self>
class Class {
public:
  using Held = Self::Held;

  Class(py::module_ &module, const char *doc, PyTypeObject *base = nullptr) {
    Self::pythonClass =
        NewClass(module, Self::Spelling, doc, base, sizeof(Box<Held>), Box<Held>::Free);
  }
  /// To add to one that is defined.
  Class() = default;

  /// `extra` is as for pybind11's `def`.
  template <class Function, class... Extra>
  Class &Method(const char *name, Function function, const Extra &...extra) {
    type().attr(name) =
        py::cpp_function(std::move(function), py::name(name), py::is_method(type()), extra...);
    return *this;
  }
  /// Without one, only the module makes instances.
  template <class Function, class... Extra>
  Class &Constructor(Function function, const Extra &...extra) {
    type().attr("_create") =
        py::cpp_function(std::move(function), py::name(Self::Spelling), extra...);
    return *this;
  }
  template <class Getter>
  Class &Property(const char *name, Getter get, const char *doc) {
    return AddProperty(name, Accessor(name, std::move(get)), py::none(), doc);
  }
  template <class Getter, class Setter>
  Class &Property(const char *name, Getter get, Setter set, const char *doc) {
    return AddProperty(name, Accessor(name, std::move(get)), Accessor(name, std::move(set)), doc);
  }
  /// Two instances are equal if their values are.
  template <class Hash>
  Class &Hashable(Hash hash) {
    Method(
        "__eq__", [](const Self &self, const Self &other) { return self.held() == other.held(); },
        py::is_operator());
    return Method("__hash__", std::move(hash));
  }

private:
  static py::handle type() { return reinterpret_cast<PyObject *>(Self::pythonClass); }

  template <class Function>
  static py::object Accessor(const char *name, Function function) {
    const py::cpp_function method(std::move(function), py::name(name), py::is_method(type()));
    return py::reinterpret_borrow<py::object>(PyInstanceMethod_Function(method.ptr()));
  }
  Class &AddProperty(const char *name, const py::object &get, const py::object &set,
                     const char *doc) {
    const py::handle property = reinterpret_cast<PyObject *>(&PyProperty_Type);
    type().attr(name) = property(get, set, py::none(), doc);
    return *this;
  }
};

} // namespace jlm::python

template <jlm::python::Name ClassName, class Held>
struct pybind11::detail::type_caster<jlm::python::Instance<ClassName, Held>> {
  using Instance = jlm::python::Instance<ClassName, Held>;
  using Box = jlm::python::Box<Held>;
  PYBIND11_TYPE_CASTER(Instance, const_name("jlm.") + const_name(ClassName.text));

  bool load(handle source, bool /*converts*/) {
    if (!PyObject_TypeCheck(source.ptr(), Instance::pythonClass))
      return false;
    value = {Box::Of(source.ptr()).held, Py_TYPE(source.ptr())};
    return true;
  }
  static handle cast(Instance instance, return_value_policy, handle) {
    PyObject *object = PyObject_New(PyObject, instance.exactClass);
    if (!object)
      throw error_already_set();
    std::construct_at(&Box::Of(object).held, static_cast<Held &&>(instance));
    return object;
  }
};
