// RUN: %cxx %s | %jlm -O2 --emit=html | %show calls | FileCheck %s
extern "C" int puts(const char *);

namespace stats {
int audit(int);
template <class T>
struct Table {
  template <class Key>
  T find(Key) const;
  bool operator<(const Table &) const;
  ~Table();
};
} // namespace stats

// CHECK-DAG: last: call stats::audit{{$}}
// CHECK-DAG: last: tail call stats::audit{{$}}
extern "C" int last(int x) {
  return stats::audit(x);
}

// CHECK-DAG: guarded: {{.*}}call puts{{$}}
extern "C" void guarded(int n) {
  int (*print)(const char *) = puts;
  for (int i = 0; i < n; ++i)
    print("x");
}

// CHECK-DAG: members: invoke stats::Table::find{{$}}
// CHECK-DAG: members: invoke stats::Table::operator<{{$}}
// CHECK-DAG: members: call stats::Table::~Table{{$}}
extern "C" long members() {
  const stats::Table<long> table;
  return table.find('a') + (table < table);
}
