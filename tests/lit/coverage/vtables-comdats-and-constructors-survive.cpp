// RUN: %cxx %s | %jlm -O1 | FileCheck %s
// CHECK-DAG: @_ZTV5Shape = linkonce_odr {{.*}} comdat
// CHECK-DAG: @llvm.global_ctors = appending
// CHECK-DAG: define linkonce_odr {{.*}} @_ZN5Shape5sidesEv({{.*}} comdat
// CHECK-DAG: define available_externally {{.*}} @_Z9elsewhereIiET_v
template <class T>
inline T elsewhere() {
  return 3;
}
extern template int elsewhere<int>();

struct Shape {
  int count = elsewhere<int>();
  virtual int sides() { return count; }
} shape;
