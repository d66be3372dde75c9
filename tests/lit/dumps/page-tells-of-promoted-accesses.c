// RUN: %cc -g %s | %jlm -O1 --emit=html | %show promoted | FileCheck %s --implicit-check-not=kept
void use(int *);

int f(int x) {
  // CHECK: f: load x at [[#@LINE+2]] is an argument
  // CHECK-NEXT: f: store scaled at [[#@LINE+1]] is mul nsw@[[#@LINE+1]]
  int scaled = x * 3;
  int kept = 1;
  use(&kept);
  // CHECK-NEXT: f: load scaled at [[#@LINE+1]] is mul nsw@[[#@LINE-3]]
  return scaled;
}
