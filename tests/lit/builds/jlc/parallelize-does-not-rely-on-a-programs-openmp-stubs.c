// RUN: jlc -O3 -fjlm-parallelize -fjlm-remarks -DLINKAGE= %s -o %t 2>&1 | grep 'several threads'
// RUN: env OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive %run %t
// RUN: jlc -O3 -fjlm-parallelize -DLINKAGE=static %s -o %t
// RUN: env OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive %run %t

LINKAGE int omp_get_thread_num(void) {
  return 0;
}
LINKAGE int omp_get_num_threads(void) {
  return 1;
}
LINKAGE int omp_get_max_threads(void) {
  return 1;
}

enum { Count = 1000000 };
int counts[Count];

__attribute__((noinline)) void bump(long n, int *x) {
  for (long i = 0; i < n; i++)
    x[i] += 1;
}

int main(void) {
  bump(Count, counts);
  int wrong = omp_get_thread_num() + omp_get_num_threads() - omp_get_max_threads();
  for (long i = 0; i < Count; i++)
    wrong |= counts[i] != 1;
  return wrong;
}
