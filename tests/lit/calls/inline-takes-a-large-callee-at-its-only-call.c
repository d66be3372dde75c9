// RUN: %cc %s | %jlm -O2 - | FileCheck %s --implicit-check-not=@called_once
// CHECK-COUNT-2: call fastcc void @called_twice
void step(void);
#define FIVE_STEPS step(), step(), step(), step(), step()

static void called_once(void) {
  FIVE_STEPS, FIVE_STEPS, FIVE_STEPS, FIVE_STEPS;
}

static void called_twice(void) {
  FIVE_STEPS, FIVE_STEPS, FIVE_STEPS, FIVE_STEPS;
}

void f(void) {
  called_once();
  called_twice();
  called_twice();
}
