// RUN: %cc -g %s | %jlm -O1 | FileCheck %s
// CHECK: #dbg_declare(ptr %buffer,
// CHECK: call void @fill({{.*}} !dbg [[LOCATION:![0-9]+]]
void fill(char *);

void f(void) {
  char buffer[8];
  // CHECK: [[LOCATION]] = !DILocation(line: [[@LINE+1]], column: 3,
  fill(buffer);
}
