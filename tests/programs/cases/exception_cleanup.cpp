// Stores before a throw are visible to the handler, and destructors run in order after inlining.
#include "check.h"
#include <stdexcept>
#include <string>
static std::string trail;
struct Guard {
  char name;
  ~Guard() { trail += name; }
};
OPAQUE static void MaybeThrow(int kind) {
  if (kind == 1)
    throw std::range_error("r");
  if (kind == 2)
    throw 7;
}
static void Inner(int kind, int &progress) {
  Guard guard{'i'};
  progress = 1;
  try {
    MaybeThrow(kind);
  } catch (int) {
    progress = 2;
    throw;
  }
  progress = 3;
}
int main() {
  for (int kind = 0; kind < 3; kind++) {
    int progress = 0;
    try {
      Guard guard{'o'};
      Inner(kind, progress);
    } catch (const std::exception &error) {
      trail += error.what();
    } catch (...) {
      trail += '?';
    }
    trail += char('0' + progress);
  }
  CHECK(trail == "io3ior1io?2");
}
