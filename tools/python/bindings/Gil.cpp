#include "tools/python/bindings/Gil.hpp"

#include "tools/driver/UserError.hpp"

#include <llvm/ADT/ScopeExit.h>

#include <future>

namespace jlm::python {
namespace {

using Clock = std::chrono::steady_clock;

/// Taking the lock from a busy thread takes 5 ms, so this keeps the checks cheap.
constexpr std::chrono::milliseconds TimeBetweenChecks(50);

/// Both are changed only with the lock.
ptrdiff_t numWorking = 0;
std::optional<std::thread::id> exitingThread;

/// Those that `Shared` has made. A plugin's Python ends after the static objects.
std::vector<std::weak_ptr<py::object>> &Owners() {
  static auto *owners = new std::vector<std::weak_ptr<py::object>>();
  return *owners;
}

void CheckSignals() {
  if (exitingThread && exitingThread != std::this_thread::get_id())
    PyErr_SetNone(PyExc_SystemExit);
  if (PyErr_Occurred() || PyErr_CheckSignals() != 0)
    throw py::error_already_set();
}

class Interruption {
public:
  void Check() {
    if (!isRaised_ && std::this_thread::get_id() == caller_ && Clock::now() >= nextCheck_) {
      const py::gil_scoped_acquire lock;
      try {
        CheckSignals();
      } catch (const py::error_already_set &) {
        error_ = std::current_exception();
        isRaised_ = true;
      }
      nextCheck_ = Clock::now() + TimeBetweenChecks;
    }
    if (isRaised_)
      throw Raised{error_};
  }

private:
  /// Only this thread can run the handlers.
  std::thread::id caller_ = std::this_thread::get_id();
  Clock::time_point nextCheck_ = Clock::now() + TimeBetweenChecks;
  std::exception_ptr error_;
  std::atomic<bool> isRaised_ = false;
};

} // namespace

void WithoutGil(Work work) {
  if (exitingThread)
    CheckSignals();
  Interruption interruption;
  ++numWorking;
  const ::llvm::scope_exit done([] { --numWorking; });
  try {
    const py::gil_scoped_release unlocked;
    work([&] { interruption.Check(); });
  } catch (const Raised &raised) {
    std::rethrow_exception(raised.error);
  } catch (const driver::UserError &) {
    // A terminal's Ctrl-C reaches clang too, which may fail of it before the next check.
    CheckSignals();
    throw;
  }
}

void OnOtherThread(Work work) {
  WithoutGil([&](const driver::CancelCheck &check) {
    // If the check throws, the future's destructor waits for the work to see that too.
    std::future<void> result = std::async(std::launch::async, work, check);
    while (result.wait_for(TimeBetweenChecks) != std::future_status::ready)
      check();
    result.get();
  });
}

void StopWorkAtExit() {
  py::module_::import("atexit").attr("register")(py::cpp_function([] {
    exitingThread = std::this_thread::get_id();
    while (numWorking > 0) {
      CheckSignals();
      const py::gil_scoped_release unlocked;
      std::this_thread::sleep_for(TimeBetweenChecks);
    }
  }));
  // The child of a fork has none of the other threads.
  py::module_::import("os").attr("register_at_fork")("after_in_child"_a =
                                                         py::cpp_function([] { numWorking = 0; }));
}

std::shared_ptr<py::object> Shared(py::object object) {
  std::shared_ptr<py::object> shared(new py::object(std::move(object)), [](py::object *owner) {
    if (!Py_IsInitialized()) {
      owner->release();
      return delete owner;
    }
    const py::gil_scoped_acquire lock;
    delete owner;
  });
  std::erase_if(Owners(), [](const auto &owner) { return owner.expired(); });
  Owners().push_back(shared);
  return shared;
}

void ReleaseSharedAtExit(py::module_ &module) {
  module.attr("_release") = py::capsule([] {
    for (const auto &each : std::exchange(Owners(), {})) {
      if (const auto owner = each.lock())
        *owner = py::none();
    }
  });
}

} // namespace jlm::python
