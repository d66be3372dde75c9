// RUN: %as-native %s %t

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

static jmp_buf handler;

static void descend(int depth) {
  char room[depth + 1];
  memset(room, depth, sizeof room);
  if (depth == 50)
    longjmp(handler, room[depth]);
  descend(depth + 1);
}

static int guarded(int scale) {
  jmp_buf outer;
  memcpy(outer, handler, sizeof outer);
  const int product = scale * 3;
  const int code = setjmp(handler);
  if (code == 0)
    descend(0);
  memcpy(handler, outer, sizeof outer);
  return product + code;
}

static int nested(void) {
  jmp_buf first;
  if (setjmp(handler) != 0)
    return 1;
  memcpy(first, handler, sizeof first);
  if (setjmp(handler) != 0)
    return 2;
  memcpy(handler, first, sizeof first);
  longjmp(handler, 1);
}

static long count_down(long n, long total) {
  if (n == 0)
    return total;
  __attribute__((musttail)) return count_down(n - 1, total + n);
}

static int run(const char *code) {
  static void *const steps[] = {&&twice, &&next, &&end};
  int value = 1;
  goto *steps[*code++ - '0'];
twice:
  value *= 2;
  goto *steps[*code++ - '0'];
next:
  value += 1;
  goto *steps[*code++ - '0'];
end:
  return value;
}

int main(int argc, char **argv) {
  if (setjmp(handler) == 0) {
    printf("%d\n", guarded(argc));
    longjmp(handler, 0);
  }
  printf("%ld %d %d\n", count_down(300000 + argc, 0), run("010012"), nested());
}
