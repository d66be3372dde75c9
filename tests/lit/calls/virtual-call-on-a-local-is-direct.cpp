// RUN: %cxx %s | %jlm -O2 | FileCheck %s
struct Shape {
  virtual int Corners() const { return 4; }
};
static int CornersOf(const Shape &shape) {
  return shape.Corners();
}

// CHECK-LABEL: @local(
// CHECK-NEXT: ret i32 4
extern "C" int local() {
  return CornersOf(Shape());
}

// CHECK-LABEL: @given(
// CHECK: call {{.*}}i32 %
extern "C" int given(const Shape &shape) {
  return CornersOf(shape);
}
