// RUN: for kind in thin full; do \
// RUN:   jlc -O2 -flto=$kind -fvisibility=hidden -fsanitize=cfi-icall %s -o %t && \
// RUN:   %run %t && ! %run %t wrong || exit; done
static int right(void) {
  return 0;
}
static long wrong(void) {
  return 0;
}

void *volatile targets[] = {right, wrong};

int main(int argc, char **argv) {
  return ((int (*)(void))targets[argc - 1])();
}
