// A store is live before a call that may throw, even if the callee never touches that memory.
#include "check.h"
static int stage;
OPAQUE static void require(bool holds) {
  if (!holds)
    throw 1;
}
OPAQUE static void advance(bool first, bool second) {
  stage = 1;
  require(first);
  stage = 2;
  require(second);
  stage = 3;
}
int main(int argc, char **) {
  for (int passed = 0; passed < 3; passed++) {
    try {
      advance(passed >= argc, passed > argc);
    } catch (int) {
    }
    CHECK(stage == passed + 1);
  }
}
