// RUN: %cc %s | %jlm --passes=promote-locals,simplify,hoist,unswitch --remarks -o %t 2>&1 | FileCheck %s

// CHECK: in beside: did not move a branch out of a loop: an inner loop takes most of the time
void beside(int *a, int n, _Bool flag) {
  do {
    if (flag)
      a[0] = n;
    int i = n;
    do
      a[i] += n;
    while (--i);
  } while (--n);
}

// CHECK: in within: moved a branch out of a loop
void within(int *a, int n, _Bool flag) {
  do {
    int i = n;
    if (flag)
      do
        a[i] += n;
      while (--i);
  } while (--n);
}

// CHECK: in choice: moved a branch out of a loop
void choice(int *a, int n, _Bool flag) {
  do {
    int i = flag ? n * 3 : n / 10;
    do
      a[i] += n;
    while (--i);
  } while (--n);
}
