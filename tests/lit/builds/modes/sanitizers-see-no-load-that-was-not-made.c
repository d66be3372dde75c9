// Without a sanitizer, `total` is loaded before the loop, even if no iteration adds to it.
// RUN: jlc -O2 -fjlm-stats -c %s -o %t.o 2>&1 | grep -x ' *1 promote-cells'
// RUN: jlc -O2 -fjlm-stats -fsanitize=thread -c %s -o %t.o 2>&1 | grep -x ' *0 promote-cells'
long total;

void add(const int *values, int count) {
  for (int i = 0; i < count; i++) {
    if (values[i] > 0)
      total += values[i];
  }
}
