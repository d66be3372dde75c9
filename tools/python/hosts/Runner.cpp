// The process in which `Program.interpreter` and `Program.jit` run their calls.

#include "tools/driver/processes/Server.hpp"

int main() {
  jlm::driver::ServeCalls();
}
