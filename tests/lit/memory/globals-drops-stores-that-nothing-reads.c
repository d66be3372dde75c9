// RUN: %cc %s | %jlm --passes=globals - | FileCheck %s --implicit-check-not=@unread,
// A leak checker looks for the pointer.
// CHECK: store ptr {{.*}}, ptr @root
static int unread;
static void *root;

void f(void *object) {
  unread = 1;
  root = object;
}
