// RUN: %cxx %s > %t.ll
// DEFINE: %{case} =
// DEFINE: %{check} = (%jlm --run %t.ll -- %{case} 2>&1; echo "status $?") | FileCheck %s --check-prefix=%{case}

#include <cassert>
#include <csetjmp>
#include <cstdlib>
#include <string_view>
#include <thread>

extern "C" int nowhere();
static std::jmp_buf buffer;

int main(int argc, char **argv) {
  const std::string_view name = argv[1];
  int pair[2] = {};

  // Only what is reached is refused.
  // REDEFINE: %{case} = NONE
  // RUN: %{check}
  // NONE: status 0

  // REDEFINE: %{case} = ASM
  // RUN: %{check}
  // ASM: cannot run inline assembly
  // ASM: status 125
  if (name == "ASM")
    asm volatile("nop");

  // REDEFINE: %{case} = THREAD
  // RUN: %{check}
  // THREAD: cannot run threads: a call to @_ZNSt6thread
  if (name == "THREAD")
    std::thread([] {}).join();

  // REDEFINE: %{case} = THROW
  // RUN: %{check}
  // THROW: cannot run unwinding through native frames, with an exception
  try {
    if (name == "THROW")
      std::qsort(pair, 2, sizeof(int), [](const void *, const void *) -> int { throw 1; });
  } catch (int) {
  }

  // REDEFINE: %{case} = JUMP
  // RUN: %{check}
  // JUMP: cannot run unwinding through native frames, with longjmp
  if (name == "JUMP" && setjmp(buffer) == 0)
    std::qsort(pair, 2, sizeof(int),
               [](const void *, const void *) -> int { std::longjmp(buffer, 1); });

  // REDEFINE: %{case} = EXIT
  // RUN: %{check}
  // EXIT: status 9
  if (name == "EXIT")
    std::qsort(pair, 2, sizeof(int), [](const void *, const void *) -> int { std::exit(9); });

  // REDEFINE: %{case} = MISSING
  // RUN: %{check}
  // MISSING: cannot run a call to @nowhere, which nothing defines
  if (name == "MISSING")
    return nowhere();

  // REDEFINE: %{case} = UNCAUGHT
  // RUN: %{check}
  // UNCAUGHT: nothing catches an exception of the type d
  // UNCAUGHT: status 134
  if (name == "UNCAUGHT")
    throw 1.5;

  // REDEFINE: %{case} = ASSERT
  // RUN: %{check}
  // ASSERT: an assertion has failed: "name != \22ASSERT\22"
  // ASSERT: status 134
  assert(name != "ASSERT");
}
