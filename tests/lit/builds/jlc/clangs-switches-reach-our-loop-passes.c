// REQUIRES: x86_64
// RUN: ir() { jlc -O2 -S -emit-llvm %s -o - "$@"; }
// RUN: widths() { ir "$@" | grep -o 'store <[0-9]* x [a-z0-9]*' | cut -d' ' -f4 | uniq | xargs; }
// RUN: widths | grep -x 'i32 double'
// RUN: widths -fno-vectorize | grep -x double
// RUN: widths -fno-tree-slp-vectorize | grep -x i32
// RUN: widths -fno-tree-vectorize -fvectorize | grep -x 'i32 double'
// RUN: ir -fno-vectorize -fno-unroll-loops | grep 'store i32' | count 1

void loop(int *restrict to, const int *from, int count) {
  for (int i = 0; i < count; i++)
    to[i] = from[i] + 1;
}

void line(double *restrict to, const double *from) {
  to[0] = from[0] * 3;
  to[1] = from[1] * 5;
}
