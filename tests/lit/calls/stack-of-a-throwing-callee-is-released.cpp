// Each call takes 4 KB, and leaves by an exception.
// RUN: %cxx %s | %jlm -O2 - | %link -o %t
// RUN: %run %t
volatile int size = 4096;

[[gnu::noinline]] void Throw(void *) {
  throw 1;
}

static void Work() {
  Throw(__builtin_alloca(size));
}

int main() {
  for (int i = 0; i < 5000; ++i) {
    try {
      Work();
    } catch (int) {
    }
  }
}
