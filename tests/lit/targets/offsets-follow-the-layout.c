// RUN: %cc --target=aarch64-linux-gnu %s | %jlm -O1 | FileCheck %s -DOFFSET='i64 48'
// RUN: %cc --target=i686-linux-gnu %s | %jlm -O1 | FileCheck %s -DOFFSET='i32 28'
// RUN: %cc --target=armv7-linux-gnueabihf %s | %jlm -O1 | FileCheck %s -DOFFSET='i32 32'
// RUN: %cc --target=s390x-linux-gnu %s | %jlm -O1 | FileCheck %s -DOFFSET='i64 40'
// CHECK: getelementptr {{.*}}i8, ptr %record, [[OFFSET]]
struct Record {
  char tag;
  long long count;
  void *next;
  long double weight;
  char last;
};

char *last_of(struct Record *record) {
  return &record->last;
}
