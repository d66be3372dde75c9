// RUN: %cc %s | %jlm -O1 | FileCheck %s
void use(int);

// CHECK-LABEL: @through_a_nest
// CHECK-NOT: srem
void through_a_nest(int rows, int columns) {
  int seed = 1325;
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      use(seed = (3125 * seed + 7) % 65521);
}

// CHECK-LABEL: @from_an_unknown_start
// CHECK: srem
void from_an_unknown_start(int seed, int count) {
  for (int i = 0; i < count; i++)
    use(seed = 3125 * seed % 65521);
}

// CHECK-LABEL: @with_a_product_that_wraps
// CHECK: srem
void with_a_product_that_wraps(int count) {
  int seed = 1325;
  for (int i = 0; i < count; i++)
    use(seed = (int)(1103515245U * seed) % 65521);
}

// CHECK-LABEL: @negative_on_one_path
// CHECK: srem
void negative_on_one_path(int count) {
  int seed = 1325;
  for (int i = 0; i < count; i++) {
    use(seed = 3125 * seed % 65521);
    if (i == 9)
      seed = -1;
  }
}
