// Floating-point loop nests: dense and sparse linear algebra, a stencil and a particle system.
#include "workload.h"

#include <math.h>

enum { ORDER = 90 };

typedef double Matrix[ORDER][ORDER];

static void randomize(Matrix matrix) {
  for (int row = 0; row < ORDER; row++)
    for (int column = 0; column < ORDER; column++)
      matrix[row][column] = random_fraction();
}

static void multiply(int order, double product[order][order], double left[order][order],
                     double right[order][order]) {
  for (int row = 0; row < order; row++) {
    for (int column = 0; column < order; column++) {
      product[row][column] = 0;
      for (int k = 0; k < order; k++)
        product[row][column] += left[row][k] * right[k][column];
    }
  }
}

static void matrix_product(uint64_t *checksum) {
  static Matrix product, left, right;
  randomize(left);
  randomize(right);
  multiply(ORDER, product, left, right);
  mix_bytes(checksum, product, sizeof product);
}

static void lu_decomposition(uint64_t *checksum) {
  static Matrix matrix;
  randomize(matrix);
  // A dominant diagonal makes pivoting needless.
  for (int i = 0; i < ORDER; i++)
    matrix[i][i] += ORDER;
  for (int pivot = 0; pivot < ORDER; pivot++) {
    for (int row = pivot + 1; row < ORDER; row++) {
      matrix[row][pivot] /= matrix[pivot][pivot];
      for (int column = pivot + 1; column < ORDER; column++)
        matrix[row][column] -= matrix[row][pivot] * matrix[pivot][column];
    }
  }
  mix_bytes(checksum, matrix, sizeof matrix);
}

static void diffuse(Matrix next, Matrix heat) {
  for (int y = 1; y < ORDER - 1; y++)
    for (int x = 1; x < ORDER - 1; x++)
      next[y][x] = (heat[y - 1][x] + heat[y][x - 1] + heat[y][x + 1] + heat[y + 1][x]) / 4;
}

static void stencil(uint64_t *checksum) {
  static Matrix grids[2];
  randomize(grids[0]);
  for (int step = 0; step < 60; step++)
    diffuse(grids[(step + 1) % 2], grids[step % 2]);
  mix_bytes(checksum, grids[0], sizeof grids[0]);
}

static void sparse_power_iteration(uint64_t *checksum) {
  enum { ROWS = 1000, LONGEST_ROW = 16 };
  static struct {
    int column;
    float value;
  } entries[ROWS * LONGEST_ROW];
  static int row_starts[ROWS + 1];
  static float vector[ROWS];

  for (int row = 0; row < ROWS; row++) {
    int length = 1 + random_below(LONGEST_ROW);
    row_starts[row + 1] = row_starts[row] + length;
    for (int i = row_starts[row]; i < row_starts[row + 1]; i++) {
      entries[i].column = random_below(ROWS);
      entries[i].value = 2 * random_fraction() / length;
    }
    vector[row] = 1;
  }
  for (int step = 0; step < 30; step++) {
    for (int row = 0; row < ROWS; row++) {
      float sum = 0;
      for (int i = row_starts[row]; i < row_starts[row + 1]; i++)
        sum += entries[i].value * vector[entries[i].column];
      vector[row] = sum;
    }
  }
  mix_bytes(checksum, vector, sizeof vector);
}

enum { AXES = 3, BODIES = 40 };

typedef struct {
  double position[AXES], velocity[AXES];
} Body;

static void attract(Body *a, Body *b, double time) {
  double offset[AXES];
  double squared_distance = 0.01; // Softens close encounters.
  for (int axis = 0; axis < AXES; axis++) {
    offset[axis] = b->position[axis] - a->position[axis];
    squared_distance += offset[axis] * offset[axis];
  }
  double pull = time / (squared_distance * sqrt(squared_distance));
  for (int axis = 0; axis < AXES; axis++) {
    a->velocity[axis] += offset[axis] * pull;
    b->velocity[axis] -= offset[axis] * pull;
  }
}

static void gravity(uint64_t *checksum) {
  const double time = 0.001;
  Body bodies[BODIES];
  for (int i = 0; i < BODIES; i++)
    bodies[i] = (Body){.position = {random_fraction(), random_fraction(), random_fraction()}};
  for (int step = 0; step < 80; step++) {
    for (int i = 0; i < BODIES; i++) {
      for (int j = i + 1; j < BODIES; j++)
        attract(&bodies[i], &bodies[j], time);
      for (int axis = 0; axis < AXES; axis++)
        bodies[i].position[axis] += bodies[i].velocity[axis] * time;
    }
  }
  mix_bytes(checksum, bodies, sizeof bodies);
}

int main(int argc, char **argv) {
  int rounds = parse_rounds(argc, argv);
  repeat_and_report("matrix product", matrix_product, rounds);
  repeat_and_report("LU", lu_decomposition, rounds);
  repeat_and_report("stencil", stencil, rounds);
  repeat_and_report("sparse", sparse_power_iteration, rounds);
  repeat_and_report("gravity", gravity, rounds);
}
