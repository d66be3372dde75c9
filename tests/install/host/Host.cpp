// host PLUGIN IN OUT: a program of a user's that loads a plugin.

#include "tools/driver/LoadPlugin.hpp"
#include "tools/driver/Program.hpp"

int main(int /*argc*/, char **argv) {
  jlm::transforms::Registry registry;
  jlm::driver::LoadPlugin(argv[1], registry);
  registry.RunAfter("normalize", "drop-traces");
  auto program = jlm::driver::Program::Read(argv[2], {.run = {.registry = &registry}});
  program.Run(jlm::transforms::Level::O1);
  program.Write(argv[3]);
}
