// DEFINE: %{check} = %jlm --passes=promote-locals,normalize,idioms,normalize \
// DEFINE:   | FileCheck %s --implicit-check-not='load i8' --implicit-check-not='= call'
// RUN: %cc --target=x86_64-linux-gnu %s | %{check} --check-prefixes=CHECK,LITTLE
// RUN: %cc --target=s390x-linux-gnu %s | %{check} --check-prefixes=CHECK,BIG

// CHECK-LABEL: @low_first
// CHECK: load i32, ptr %{{.*}}, align 1
// BIG-NEXT: = call i32 @llvm.bswap.i32
unsigned low_first(const unsigned char *p) {
  return p[0] | p[1] << 8 | p[2] << 16 | (unsigned)p[3] << 24;
}

// CHECK-LABEL: @high_first
// CHECK: load i16, ptr %{{.*}}, align 1
// LITTLE-NEXT: = call i16 @llvm.bswap.i16
unsigned high_first(const unsigned char *p) {
  return p[0] << 8 | p[1];
}
