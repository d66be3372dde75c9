// RUN: %cxx %s | %jlm -O2 -S | FileCheck %s

struct Text {
  bool isShort;
  long capacity;
};
void release(Text *text);

// CHECK-LABEL: define {{.*}} @capacity(
// CHECK-NOT: br
// CHECK: load i64, ptr %capacity, align 8{{$}}
// CHECK: select
extern "C" long capacity(const Text &text) {
  return text.isShort ? 15 : text.capacity;
}

// Only a reference promises the whole object.
// CHECK-LABEL: define {{.*}} @through_pointer(
// CHECK: br i1
extern "C" long through_pointer(const Text *text) {
  return text->isShort ? 15 : text->capacity;
}

// CHECK-LABEL: define {{.*}} @after_release(
// CHECK: br i1
extern "C" long after_release(Text &text, bool isGone) {
  release(&text);
  return isGone ? 15 : text.capacity;
}
