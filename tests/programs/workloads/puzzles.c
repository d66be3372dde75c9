// Integer search: backtracking, bit tricks and dynamic programming, full of branches and early
// exits.
#include "workload.h"

// The masks hold the squares of the current row that earlier queens attack.
static int count_placements(uint32_t board, uint32_t columns, uint32_t rising, uint32_t falling) {
  if (columns == board)
    return 1;
  int count = 0;
  for (uint32_t safe = board & ~(columns | rising | falling); safe; safe &= safe - 1) {
    uint32_t queen = safe & -safe;
    count +=
        count_placements(board, columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
  }
  return count;
}

static void queens(uint64_t *checksum) {
  mix(checksum, count_placements((1 << 10) - 1, 0, 0, 0));
}

enum { BOX = 3, SIDE = BOX * BOX, CELLS = SIDE * SIDE };

static bool fits(const uint8_t *grid, int cell, int digit) {
  int row = cell / SIDE;
  int column = cell % SIDE;
  int corner = (row - row % BOX) * SIDE + column - column % BOX;
  for (int i = 0; i < SIDE; i++)
    if (grid[row * SIDE + i] == digit || grid[i * SIDE + column] == digit ||
        grid[corner + i / BOX * SIDE + i % BOX] == digit)
      return false;
  return true;
}

static bool solve(uint8_t *grid, int cell) {
  if (cell == CELLS)
    return true;
  if (grid[cell] != 0)
    return solve(grid, cell + 1);
  for (int digit = 1; digit <= SIDE; digit++) {
    if (!fits(grid, cell, digit))
      continue;
    grid[cell] = digit;
    if (solve(grid, cell + 1))
      return true;
    grid[cell] = 0;
  }
  return false;
}

static void sudoku(uint64_t *checksum) {
  // Clues taken from one regular solution, so that the puzzle can always be solved.
  uint8_t grid[CELLS];
  for (int cell = 0; cell < CELLS; cell++) {
    int row = cell / SIDE;
    grid[cell] = random_below(5) < 2 ? 1 + (row * BOX + row / BOX + cell) % SIDE : 0;
  }
  require(solve(grid, 0), "a solution");
  mix_bytes(checksum, grid, sizeof grid);
}

static int minimum(int a, int b) {
  return a < b ? a : b;
}

static void edit_distance(uint64_t *checksum) {
  enum { LENGTH = 600 };
  char from[LENGTH], to[LENGTH];
  int costs[LENGTH + 1] = {0};
  for (int i = 0; i < LENGTH; i++) {
    from[i] = "ACGT"[random_below(4)];
    to[i] = "ACGT"[random_below(4)];
    costs[i + 1] = i + 1;
  }
  for (int i = 0; i < LENGTH; i++) {
    int diagonal = costs[0]++;
    for (int j = 0; j < LENGTH; j++) {
      int replaced = diagonal + (from[i] != to[j]);
      diagonal = costs[j + 1];
      costs[j + 1] = minimum(replaced, minimum(costs[j], costs[j + 1]) + 1);
    }
  }
  mix(checksum, costs[LENGTH]);
}

int main(int argc, char **argv) {
  int rounds = parse_rounds(argc, argv);
  repeat_and_report("queens", queens, rounds);
  repeat_and_report("sudoku", sudoku, rounds);
  repeat_and_report("edit distance", edit_distance, rounds);
}
