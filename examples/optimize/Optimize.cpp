// optimize IN OUT: optimizes a module, and shows its graph.

#include "tools/driver/Program.hpp"

#include <iostream>

int main(int argc, char **argv) try {
  if (argc != 3) {
    std::cerr << "usage: optimize IN OUT\n";
    return 1;
  }
  auto program = jlm::driver::Program::Read(argv[1]);
  program.Run(jlm::transforms::Level::O2);
  std::cout << program.Dump() << program.NumChangesBy("inline") << " calls were inlined\n";
  program.Write(argv[2]);
} catch (const std::exception &error) {
  std::cerr << "optimize: " << error.what() << '\n';
  return 1;
}
