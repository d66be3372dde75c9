// The rows for the C and C++ libraries: what their standards say, beyond the declarations.

#include "jlm/llvm/ir/table/Rows.hpp"

namespace jlm::llvm::table {
namespace {

using enum Builtin;
using namespace trait;

constexpr Row Function(std::string_view name, std::string_view types) {
  return Row(name, Library, CostClass::Call).Types(types);
}
/// It also stands for the functions whose names have an 'f' or an 'l' after this one.
constexpr Row Math(std::string_view name, std::string_view types = "ff") {
  return Function(name, types).Touches(OtherMemory::Errno);
}
/// The locale and the streams are other memory, and a program may hook its own code into them.
constexpr Row Open(std::string_view name, std::string_view types, OperandUse first = {},
                   OperandUse second = {}, OperandUse third = {}) {
  return Function(name, types).Has(Observable).Touches(OtherMemory::Any, first, second, third);
}
constexpr Row Twice(std::string_view name, std::string_view types) {
  return Open(name, types).Has(ReturnsTwice);
}
/// A program may replace these two.
constexpr Row New(std::string_view name) {
  return Open(name, "pi").Has(Allocates);
}
constexpr Row Delete(std::string_view name, std::string_view types) {
  return Open(name, types, Frees(0)).Has(Deallocates);
}

// clang-format off
constexpr auto Rows = std::to_array<OperationInfo>({
    // <math.h>
    Math("acos"), Math("acosh"), Math("asin"), Math("asinh"), Math("atan"), Math("atanh"),
    Math("cos"), Math("cosh"), Math("sin"), Math("sinh"), Math("tan"), Math("tanh"),
    Math("exp"), Math("exp2"), Math("expm1"), Math("log"), Math("log10"), Math("log1p"), Math("log2"),
    Math("cbrt"), Math("atan2", "fff"), Math("fmod", "fff"), Math("hypot", "fff"),
    Math("sqrt").Is(LibSqrt),
    Math("pow", "fff").Is(LibPow),
    Math("frexp", "ffp").Touches(OtherMemory::Errno, Writes(1)),
    Math("modf", "ffp").Touches(OtherMemory::Errno, Writes(1)),

    // <string.h>
    Function("strlen", "ip").TouchesOnly(Reads(0)).Is(StrLen),
    Function("strnlen", "ipi").TouchesOnly(Reads(0, 1)),
    Function("strcmp", "ipp").TouchesOnly(Reads(0), Reads(1)).Is(StrCmp),
    Function("strncmp", "ippi").TouchesOnly(Reads(0, 2), Reads(1, 2)),
    Function("memcmp", "ippi").TouchesOnly(Reads(0, 2), Reads(1, 2)).Is(MemCmp),
    Function("bcmp", "ippi").TouchesOnly(Reads(0, 2), Reads(1, 2)),
    Function("strspn", "ipp").TouchesOnly(Reads(0), Reads(1)),
    Function("strcspn", "ipp").TouchesOnly(Reads(0), Reads(1)),
    Function("memchr", "ppii").TouchesOnly(AndReturns(Reads(0, 2))),
    Function("strchr", "ppi").TouchesOnly(AndReturns(Reads(0))),
    Function("strrchr", "ppi").TouchesOnly(AndReturns(Reads(0))),
    Function("strpbrk", "ppp").TouchesOnly(AndReturns(Reads(0)), Reads(1)),
    Function("strstr", "ppp").TouchesOnly(AndReturns(Reads(0)), Reads(1)),
    Function("memset", "ppii").TouchesOnly(AndReturns(Overwrites(0, 2))),
    Function("memcpy", "pppi").TouchesOnly(AndReturns(Overwrites(0, 2)), Reads(1, 2)).Has(Copies),
    Function("memmove", "pppi").TouchesOnly(AndReturns(Overwrites(0, 2)), Reads(1, 2)).Has(Copies),
    Function("strcpy", "ppp").TouchesOnly(AndReturns(Writes(0)), Reads(1)).Has(Copies).Is(StrCopy),
    Function("strncpy", "pppi").TouchesOnly(AndReturns(Overwrites(0, 2)), Reads(1, 2)).Has(Copies),
    Function("strcat", "ppp").TouchesOnly(AndReturns(Updates(0)), Reads(1)).Has(Copies),
    Function("strncat", "pppi").TouchesOnly(AndReturns(Updates(0)), Reads(1, 2)).Has(Copies),
    Open("strcoll", "ipp", Reads(0), Reads(1)),

    // <stdlib.h> and <new>
    Function("malloc", "pi").Touches(OtherMemory::Errno).Has(Observable | Allocates).Is(Malloc),
    Function("calloc", "pii").Touches(OtherMemory::Errno).Has(Observable | Allocates).Is(Calloc),
    Function("aligned_alloc", "pii").Touches(OtherMemory::Errno).Has(Observable | Allocates),
    Function("realloc", "ppi").Touches(OtherMemory::Errno, {0, use::Reads | use::Frees}).Has(Observable).Is(Realloc),
    Function("strdup", "pp").Touches(OtherMemory::Errno, Reads(0)).Has(Observable | Allocates),
    Function("free", "vp").TouchesOnly(Frees(0)).Has(Observable | Deallocates).Is(Free),
    New("_Znwm"), New("_Znam"), New("_Znwj"), New("_Znaj"),
    Delete("_ZdlPv", "vp"), Delete("_ZdlPvm", "vpi"), Delete("_ZdlPvj", "vpi"),
    Delete("_ZdaPv", "vp"), Delete("_ZdaPvm", "vpi"), Delete("_ZdaPvj", "vpi"),
    Open("atoi", "ip", Reads(0)),
    Open("atol", "ip", Reads(0)),
    Open("atoll", "ip", Reads(0)),
    Open("atof", "fp", Reads(0)),

    // <setjmp.h> and its kin
    Twice("setjmp", "ip"), Twice("_setjmp", "ip"), Twice("_setjmpex", "ipp"),
    Twice("sigsetjmp", "ipi"), Twice("__sigsetjmp", "ipi"),
    Twice("savectx", "ip"), Twice("getcontext", "ip"), Twice("vfork", "i"),

    // <stdio.h>
    Open("puts", "ip", Reads(0)),
    Open("perror", "vp", Reads(0)),
    Open("fputs", "ipp", Reads(0), Updates(1)),
    Open("fgets", "ppip", AndReturns(Writes(0)), Updates(2)),
    Open("fread", "ipiip", Writes(0), Updates(3)),
    Open("fwrite", "ipiip", Reads(0), Updates(3)),
    Open("printf", "ip.", Reads(0)),
    Open("fprintf", "ipp.", Updates(0), Reads(1)),
    Open("sprintf", "ipp.", Writes(0), Reads(1)),
    Open("snprintf", "ipip.", Writes(0, 1), Reads(2)),
    Open("vprintf", "ipp", Reads(0), Updates(1)),
    Open("vfprintf", "ippp", Updates(0), Reads(1), Updates(2)),
    Open("vsprintf", "ippp", Writes(0), Reads(1), Updates(2)),
    Open("vsnprintf", "ipipp", Writes(0, 1), Reads(2), Updates(3)),
});
// clang-format on

} // namespace

std::span<const OperationInfo> LibraryRows() {
  return Rows;
}

} // namespace jlm::llvm::table
