// RUN: %cc %s | %jlm -O2 --remarks - 2>&1 >/dev/null | FileCheck %s --implicit-check-not='hoisted a call'
// RUN: %cc %s | %counts -O2 | grep -E '[1-9][0-9]* +recursive-effects'

struct Tree {
  int value;
  struct Tree *left, *right;
};
#define KEEP __attribute__((noinline))

KEEP int total(struct Tree *t) {
  return t ? total(t->left) + total(t->right) + t->value : 0;
}
KEEP int odd(struct Tree *t);
KEEP int even(struct Tree *t) {
  return t ? odd(t->left) ^ odd(t->right) : 1;
}
KEEP int odd(struct Tree *t) {
  return t ? even(t->left) * even(t->right) + t->value : 0;
}
KEEP int bump(struct Tree *t) {
  return t ? bump(t->left) * bump(t->right) + t->value++ : 0;
}
void show(int);

#define REPEAT(name, before, call)                                                                 \
  int name(struct Tree *t, int n) {                                                                \
    int all = 1;                                                                                   \
    for (int i = 0; i < n; i++)                                                                    \
      before, all = all * 3 + call(t);                                                             \
    return all;                                                                                    \
  }

// CHECK-DAG: self{{.*}}hoisted a call
REPEAT(self, (void)0, total)
// CHECK-DAG: mutual{{.*}}hoisted a call
REPEAT(mutual, (void)0, even)
REPEAT(writing, (void)0, bump)
REPEAT(changed, t->value++, total)
REPEAT(shown, show(i), total)
