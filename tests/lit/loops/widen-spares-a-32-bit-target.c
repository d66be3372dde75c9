// DEFINE: %{count} = %counts --passes=promote-locals,normalize,widen-counters -
// RUN: %cc --target=x86_64-linux-gnu %s | %{count} | FileCheck %s --check-prefix=WIDE
// RUN: %cc --target=i686-linux-gnu %s | %{count} | FileCheck %s --check-prefix=NARROW

// WIDE: {{ 1 widen-counters$}}
// NARROW: {{ 0 widen-counters$}}
void work(long long);
void f(int i, int n) {
  do
    work(i);
  while (++i < n);
}
