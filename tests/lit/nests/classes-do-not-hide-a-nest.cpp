// RUN: %cxx %s | %jlm -O3 --remarks -o /dev/null 2>&1 | FileCheck %s
#include <span>
#include <vector>

struct Matrix {
  size_t rows, columns;
  std::vector<double> data;

  double &operator()(size_t i, size_t j) { return data[i * columns + j]; }
  double operator()(size_t i, size_t j) const { return data[i * columns + j]; }
};

// Sizes and pointers are loaded inside the nest.
// CHECK-DAG: in members: {{.*}}the new order is
extern "C" void members(const Matrix &a, const Matrix &b, Matrix &c) {
  for (size_t i = 0; i < a.rows; i++)
    for (size_t j = 0; j < b.columns; j++)
      for (size_t k = 0; k < a.columns; k++)
        c(i, j) += a(i, k) * b(k, j);
}

// CHECK-DAG: in int_against_size: {{.*}}unrolled and jammed a loop
extern "C" void int_against_size(const std::vector<float> &a, const std::vector<float> &x,
                                 std::vector<float> &y) {
  for (int i = 0; i < y.size(); i++) {
    float sum = 0;
    for (int j = 0; j < x.size(); j++)
      sum += a[i * x.size() + j] * x[j];
    y[i] = sum;
  }
}

// CHECK-DAG: in iterators: {{.*}}unrolled and jammed a loop
extern "C" void iterators(const float *a, std::span<const float> x, std::span<float> y) {
  for (float &result : y) {
    float sum = 0;
    for (const float factor : x)
      sum += factor * *a++;
    result = sum;
  }
}
