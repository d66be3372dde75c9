#include "tools/python/bindings/Conversions.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace jlm::python {
namespace {

constexpr uint32_t WordBits = 64;

/// Takes the result of a call of Python's C interface.
py::object Owned(PyObject *result) {
  if (!result)
    throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

/// Takes an object that is `bytes`, or null if a conversion has failed.
bool LoadBytes(PyObject *bytes, std::string &target) {
  if (!bytes) {
    PyErr_Clear();
    return false;
  }
  target = py::reinterpret_steal<py::bytes>(bytes);
  return true;
}

} // namespace

size_t PositionAmong(const std::vector<std::string> &words, const std::string &word,
                     std::string_view what) {
  const auto found = std::ranges::find(words, word);
  if (found == words.end())
    throw py::value_error(
        fmt::format("there is no {} '{}'; choose from {}", what, word, fmt::join(words, ", ")));
  return found - words.begin();
}

uint64_t Number::Bits(uint32_t width) const {
  if (!integer)
    throw py::type_error(fmt::format("expected an integer, but got {}", real));
  // A wider value is made by extending the sign.
  const bool fits = integer->isSignedIntN(std::min(width, WordBits)) ||
                    (width <= WordBits && integer->isIntN(width));
  if (!fits)
    throw std::overflow_error(fmt::format("{} does not fit in {} bits", toString(*integer, 10),
                                          std::min(width, WordBits)));
  return integer->trunc(WordBits).getZExtValue();
}

::llvm::APSInt AsPythonNumber(const ::llvm::APInt &bits) {
  return ::llvm::APSInt(bits, /*isUnsigned=*/bits.getBitWidth() == 1);
}

double AsPythonNumber(::llvm::APFloat number) {
  bool isInexact = false;
  number.convert(::llvm::APFloat::IEEEdouble(), ::llvm::APFloat::rmNearestTiesToEven, &isInexact);
  return number.convertToDouble();
}

py::object Instantiate(std::string_view className, const py::tuple &arguments) {
  py::object found = Owned(Py_XNewRef(PyImport_AddModule("jlm")));
  for (const ::llvm::StringRef part : ::llvm::split(className, '.'))
    found = found.attr(py::str(part.data(), part.size()));
  return Owned(PyObject_Call(found.ptr(), arguments.ptr(), nullptr));
}

bool Load(py::handle source, Text &text) {
  return PyUnicode_Check(source.ptr()) &&
         LoadBytes(PyUnicode_AsEncodedString(source.ptr(), "utf-8", "surrogateescape"), text);
}

bool Load(py::handle source, Path &path) {
  PyObject *bytes = nullptr;
  PyUnicode_FSConverter(source.ptr(), static_cast<void *>(&bytes));
  return LoadBytes(bytes, path);
}

bool Load(py::handle source, Number &number) {
  if (PyIndex_Check(source.ptr())) {
    const py::object whole = Owned(PyNumber_Index(source.ptr()));
    const ::llvm::APSInt exact{std::string(py::str(whole))};
    number.integer.emplace(exact.extend(exact.getBitWidth() + WordBits), /*isUnsigned=*/false);
    number.real = py::float_(whole);
    return true;
  }
  number.real = PyFloat_AsDouble(source.ptr());
  const bool isNumber = !PyErr_Occurred();
  PyErr_Clear();
  return isNumber;
}

py::object ToPython(const Text &text) {
  return Owned(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape"));
}

py::object ToPython(const ::llvm::APSInt &integer) {
  constexpr int Radix = 16;
  return Owned(PyLong_FromString(toString(integer, Radix).c_str(), nullptr, Radix));
}

} // namespace jlm::python
