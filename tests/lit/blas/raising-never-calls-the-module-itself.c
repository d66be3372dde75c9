// DEFINE: %{raise} = %jlm --raise-blas --remarks -S -o %t.ll 2>&1
// RUN: %cc -DDEFINES %s | %{raise} | FileCheck %s --check-prefix=DEFINES
// DEFINES: did not raise a loop to BLAS: the module defines the routine itself
// RUN: %cc -DINLINES %s | %{raise} | FileCheck %s --check-prefix=DEFINES
// RUN: %cc -DWIDE %s | %{raise} | FileCheck %s --check-prefix=WIDE
// WIDE: did not raise a loop to BLAS: the module has the routine's name with another type
// RUN: %cc -fno-builtin %s | %{raise} | FileCheck %s --check-prefix=FREESTANDING
// FREESTANDING: did not raise a loop to BLAS: the function must not call builtins
// RUN: %cc %s | %{raise} -O1 | FileCheck %s --check-prefix=LEVEL
// LEVEL: warning: --raise-blas does nothing at this level

// The declaration has no use left by the time that the loop is raised.
// RUN: %cc %s | %{raise} && FileCheck %s < %t.ll
// CHECK: call double @cblas_ddot(

#ifdef WIDE
double cblas_ddot(long, const double *, long, const double *, long);
#elif defined(INLINES)
// This definition is gone by the time that the loop is raised.
inline double cblas_ddot(int n, const double *x, int incx, const double *y, int incy) {
  return n;
}
#else
double cblas_ddot(int, const double *, int, const double *, int);
#endif

double dot(int n, const double *x, const double *y) {
  double sum = cblas_ddot(0, x, 1, y, 1);
  for (int i = 0; i < n; i++)
    sum += x[i] * y[i];
  return sum;
}

#ifdef DEFINES
double ddot_(int *n, double *x, int *incx, double *y, int *incy) {
  return dot(*n, x, y);
}
#endif
