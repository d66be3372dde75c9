// RUN: %cc %s | %jlm -O2 | FileCheck %s --implicit-check-not=switch --implicit-check-not="phi i1"
int parse(int *);
void use(void);

// CHECK: call void @llvm.lifetime.end
// CHECK: call void @use
void run(int n) {
  while (n--) {
    {
      int value;
      if (!parse(&value))
        break;
      if (value == 3)
        continue;
    }
    use();
  }
}
