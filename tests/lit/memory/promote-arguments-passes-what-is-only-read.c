// RUN: %cc %s | %jlm --passes=promote-locals,simplify,points-to,promote-arguments - | FileCheck %s

struct Point {
  int x, y;
};
static int scale, shared;

// CHECK-DAG: define internal i32 @length(i32 %{{[0-9]+}}, i32 %{{[0-9]+}})
static int length(const struct Point *point) {
  scale++;
  return point->x * scale + point->y;
}

// CHECK-DAG: define internal i32 @after_store(ptr
static int after_store(const int *p) {
  shared++;
  return *p;
}

// CHECK-DAG: define internal i32 @perhaps(ptr
static int perhaps(const int *p, int wanted) {
  return wanted ? *p : 0;
}

int all(struct Point *point, int *p, int wanted) {
  return length(point) + after_store(&shared) + perhaps(p, wanted);
}
