// RUN: %cc -g %s | %jlm -O1 | FileCheck %s
// CHECK: call void @work({{.*}} !dbg [[INNER:![0-9]+]]
#define INLINE static inline __attribute__((always_inline))
void work(int);

// CHECK-DAG: [[INNER]] = !DILocation(line: [[@LINE+2]], {{.*}} inlinedAt: [[MIDDLE:![0-9]+]])
INLINE void inner(void) {
  work(1);
}
// CHECK-DAG: [[MIDDLE]] = {{.*}}(line: [[@LINE+2]], {{.*}} inlinedAt: [[OUTER:![0-9]+]])
INLINE void middle(void) {
  inner();
}
// CHECK-DAG: [[OUTER]] = {{.*}}(line: [[@LINE+2]], column: 3, scope: !{{[0-9]+}})
void outer(void) {
  middle();
}
