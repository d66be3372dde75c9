#pragma once

// Values that pybind11 has no conversion for. Each is a copy, and becomes a Python object only when
// its function has returned. That matters: making an object may run the collector, and so any code,
// which may close the program.

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APSInt.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace jlm::python {

namespace py = pybind11;
using namespace py::literals;

/// A string literal as the argument of a template.
template <size_t Size>
struct Name {
  constexpr Name(const char (&literal)[Size]) { std::copy_n(literal, Size, text); }
  char text[Size]{};
};

/// A `str`. LLVM's names are bytes, so those that are not UTF-8 are escaped as in a file's name.
struct Text : std::string {
  Text() = default;
  Text(std::string bytes) : std::string(std::move(bytes)) {}
  Text(std::string_view bytes) : std::string(bytes) {}
};

inline std::vector<std::string> Strings(const std::vector<Text> &texts) {
  return {texts.begin(), texts.end()};
}

/// Throws a `ValueError` that lists the words unless it is one of them.
size_t PositionAmong(const std::vector<std::string> &words, const std::string &word,
                     std::string_view what);

/// A `str` or an `os.PathLike`.
struct Path : std::string {};

/// An `int` or a `float`.
struct Number {
  /// Throws unless it is an integer that so many bits can hold, with a sign or without.
  uint64_t Bits(uint32_t width) const;

  std::optional<::llvm::APSInt> integer;
  double real = 0;
};

/// With a sign, unless it is a truth value.
::llvm::APSInt AsPythonNumber(const ::llvm::APInt &bits);
/// The nearest `float`.
double AsPythonNumber(::llvm::APFloat number);

/// A `dict` with this order.
template <class Key, class Value>
struct Dictionary : std::vector<std::pair<Key, Value>> {};

/// Any object, with the type that signatures show for it.
template <Name Hint>
struct Hinted {
  py::object object;
};

/// Calls that class of the package, such as "ops.Load".
py::object Instantiate(std::string_view className, const py::tuple &arguments);

/// An instance of one of the package's data classes, from its fields.
template <Name Class>
struct Record {
  template <class... Fields>
  static Record Of(Fields... fields) {
    return {Class.text, [... fields = std::move(fields)] { return py::make_tuple(fields...); }};
  }
  /// One of a subclass.
  template <class... Fields>
  static Record OfClass(const char *subclass, Fields... fields) {
    return {subclass, Of(std::move(fields)...).fields};
  }

  const char *className;
  std::function<py::tuple()> fields;
};

bool Load(py::handle source, Text &text);
bool Load(py::handle source, Path &path);
bool Load(py::handle source, Number &number);
py::object ToPython(const Text &text);
py::object ToPython(const ::llvm::APSInt &integer);

} // namespace jlm::python

namespace pybind11::detail {

template <>
struct type_caster<jlm::python::Text> {
  PYBIND11_TYPE_CASTER(jlm::python::Text, const_name("str"));
  bool load(handle source, bool /*converts*/) { return Load(source, value); }
  static handle cast(const jlm::python::Text &text, return_value_policy, handle) {
    return ToPython(text).release();
  }
};

template <>
struct type_caster<jlm::python::Path> {
  PYBIND11_TYPE_CASTER(jlm::python::Path, const_name("Union[str, os.PathLike[str]]"));
  bool load(handle source, bool /*converts*/) { return Load(source, value); }
};

template <>
struct type_caster<jlm::python::Number> {
  PYBIND11_TYPE_CASTER(jlm::python::Number, const_name("float"));
  bool load(handle source, bool /*converts*/) { return Load(source, value); }
};

template <>
struct type_caster<::llvm::APSInt> {
  static constexpr auto name = const_name("int");
  static handle cast(const ::llvm::APSInt &integer, return_value_policy, handle) {
    return jlm::python::ToPython(integer).release();
  }
};

template <class Key, class Value>
struct type_caster<jlm::python::Dictionary<Key, Value>>
    : map_caster<jlm::python::Dictionary<Key, Value>, Key, Value> {};

template <jlm::python::Name Hint>
struct type_caster<jlm::python::Hinted<Hint>> {
  PYBIND11_TYPE_CASTER(jlm::python::Hinted<Hint>, const_name(Hint.text));
  bool load(handle source, bool /*converts*/) {
    value.object = reinterpret_borrow<object>(source);
    return true;
  }
  static handle cast(const jlm::python::Hinted<Hint> &hinted, return_value_policy, handle) {
    return hinted.object.inc_ref();
  }
};

template <jlm::python::Name Class>
struct type_caster<jlm::python::Record<Class>> {
  static constexpr auto name = const_name("jlm.") + const_name(Class.text);
  static handle cast(const jlm::python::Record<Class> &record, return_value_policy, handle) {
    return jlm::python::Instantiate(record.className, record.fields()).release();
  }
};

} // namespace pybind11::detail
