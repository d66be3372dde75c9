// RUN: %refused jlc -c %s -o %t.o | FileCheck %s
// CHECK: .c:[[@LINE+1]]:9: error: use of undeclared identifier
int x = y;
