#pragma once

namespace jlm::driver {

/// The work of the process that a `Runner` starts. It ends when the runner does.
[[noreturn]] void ServeCalls();

} // namespace jlm::driver
