// RUN: %cc -g %s | %jlm -O1 | FileCheck %s --implicit-check-not=dbg_declare
// CHECK: #dbg_value(i32 5, [[LEVEL:![0-9]+]],
// CHECK: [[CALL:%.*]] = call i32 @next
// CHECK-NEXT: #dbg_value(i32 [[CALL]], [[LEVEL]],
// CHECK: [[JOINED:%.*]] = phi i32
// CHECK-NEXT: #dbg_value(i32 [[JOINED]], [[LEVEL]],
// CHECK: [[LEVEL]] = !DILocalVariable(name: "level"
int next(void);

int f(int refresh) {
  int level = 5;
  if (refresh)
    level = next();
  return level;
}
