// A filter whose size and weights are data. It is compiled twice: into the program, and to LLVM IR.

void filter(const float *restrict in, float *restrict out, int count, const float *weights,
            int size) {
  for (int i = 0; i + size <= count; ++i) {
    float sum = 0;
    for (int k = 0; k < size; ++k)
      sum += weights[k] * in[i + k];
    out[i] = sum;
  }
}
