// RUN: %cc %s | %jlm --passes=promote-locals,normalize,unroll --remarks -o %t.ll 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='unrolled a loop'
void work(int);
void together(void) __attribute__((convergent));

// CHECK-DAG: in many: {{.*}} its trip count is not a small constant
void many(void) {
  int i = 0;
  do
    work(i);
  while (++i < 100000);
}

// CHECK-DAG: in large: {{.*}} it would grow too large
void large(void) {
  int i = 0;
  do
    work(i), work(i), work(i), work(i), work(i), work(i), work(i), work(i);
  while (++i < 16);
}

// CHECK-DAG: in forbidden: {{.*}} a pragma forbids it
void forbidden(void) {
  int i = 0;
#pragma nounroll
  do
    work(i);
  while (++i < 2);
}

// CHECK-DAG: in pinned: {{.*}} it has a call that must not be copied
void pinned(void) {
  int i = 0;
  do
    together();
  while (++i < 2);
}

// CHECK-DAG: in small: {{.*}} the function is optimized for size
__attribute__((minsize)) void small(void) {
  int i = 0;
  do
    work(i);
  while (++i < 2);
}
