// RUN: jlc -O2 -fjlm-time-passes -c %s -o %t.o 2>&1 | grep unroll-partially | count 1
// RUN: for kind in thin full; do \
// RUN:   jlc -O2 -flto=$kind -fjlm-time-passes -c %s -o %t.o 2>&1 | not grep unroll-partially && \
// RUN:   jlc -O2 -flto=$kind -fjlm-time-passes %t.o -o %t 2>&1 | grep unroll-partially && \
// RUN:   jlc -O2 -flto=$kind -ffat-lto-objects -fjlm-time-passes -c %s -o %t.o 2>&1 | \
// RUN:     grep unroll-partially | count 1 || exit; done
int main(int argc, char **argv) {
  int sum = 0;
  for (int i = 0; i < argc; i++)
    sum += argv[i][0];
  return sum;
}
