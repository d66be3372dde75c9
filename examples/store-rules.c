// Work for each store rule. docs/tour.md shows the graphs before and after the rule.
void use(int *);

void overwrite(int *p) {
  *p = 1;
  *p = 2;
}

void ignore(int unused) {}

void pass_on(int x) {
  use(&x);
}

void fill(void) {
  int numbers[4];
  numbers[3] = 1;
  use(numbers);
}

void overwrite_later(int *restrict p, int *restrict q) {
  *p = 1;
  *q = 2;
  *p = 3;
}

static void prepare(int *p) {
  *p = 1;
  int scratch;
  use(&scratch);
}

void inlining(int *p) {
  use(p);
  prepare(p);
}
