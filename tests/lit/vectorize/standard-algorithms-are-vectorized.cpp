// REQUIRES: x86_64
// RUN: %cxx -mavx2 %s | %jlm -O2 --remarks -o /dev/null 2>&1 | FileCheck %s
#include <algorithm>
#include <numeric>
#include <vector>

extern "C" {

// CHECK-DAG: in total: vectorized
long total(const std::vector<int> &a) {
  return std::accumulate(a.begin(), a.end(), 0L);
}

// CHECK-DAG: in greater: vectorized
void greater(std::vector<int> &a, const std::vector<int> &b) {
  for (size_t i = 0; i < a.size(); i++)
    a[i] = std::max(a[i], b[i]);
}

// CHECK-DAG: in least: vectorized
const float *least(const std::vector<float> &a) {
  return &*std::min_element(a.begin(), a.end());
}

// CHECK-DAG: in contains: vectorized
bool contains(const std::vector<int> &a, int x) {
  return std::find(a.begin(), a.end(), x) != a.end();
}

// CHECK-DAG: in common_prefix: vectorized
long common_prefix(const std::vector<short> &a, const std::vector<short> &b) {
  return std::mismatch(a.begin(), a.end(), b.begin()).first - a.begin();
}

// CHECK-DAG: in reverse: vectorized
void reverse(std::vector<int> &a) {
  std::reverse(a.begin(), a.end());
}

// CHECK-DAG: in scale: vectorized
void scale(std::vector<double> &a, double factor) {
  std::transform(a.begin(), a.end(), a.begin(), [=](double x) { return x * factor + 1; });
}
}
