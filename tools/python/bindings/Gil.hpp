#pragma once

// Long work runs without Python's lock, and still obeys Ctrl-C.

#include "tools/driver/processes/Child.hpp"
#include "tools/python/bindings/Conversions.hpp"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace jlm::python {

/// A Python exception on its way through the library. It is no `std::exception`, which that would
/// take for a fault and wrap.
struct Raised {
  std::exception_ptr error;
};

/// The work must touch no Python object. It calls the check often, from any thread; that throws
/// once a signal's handler has raised an exception. What was `Raised` comes out as itself.
using Work = ::llvm::function_ref<void(const driver::CancelCheck &)>;
void WithoutGil(Work work);
/// The same for work that calls the check only from threads of its own.
void OnOtherThread(Work work);

/// Python ends a daemon thread that asks for the lock too late, and that would end the process. So
/// this has the work of other threads cancelled and awaited at exit.
void StopWorkAtExit();

/// An owner that may be copied and dropped without the lock.
std::shared_ptr<py::object> Shared(py::object object);
/// Has those owners let go when Python takes its modules apart. A pass holds its script's globals,
/// and the files among those would otherwise never be flushed.
void ReleaseSharedAtExit(py::module_ &module);

} // namespace jlm::python
