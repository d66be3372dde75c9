// A handler that `raise` calls may do anything, but ThreadSanitizer takes it for any other.
// RUN: env TSAN_OPTIONS=report_signal_unsafe=0 %as-native %s %t

#define _GNU_SOURCE
#include <complex.h>
#include <ctype.h>
#include <err.h>
#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int by_text(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static void on_signal(int number) {
  printf("signal %d\n", number);
}

static volatile sig_atomic_t has_rung;

static void on_alarm(int number) {
  has_rung = number;
}

static void last(void) {
  puts("at exit");
}

__attribute__((constructor(200))) static void second(void) {
  puts("constructor 200");
}
__attribute__((constructor(101))) static void first(void) {
  puts("constructor 101");
}
__attribute__((destructor)) static void very_last(void) {
  puts("destructor");
}

extern int absent(void) __attribute__((weak));

int main(int argc, char **argv) {
  atexit(last);
  char *words[] = {strdup("pear"), "fig", strdup("apple"), "quince"};
  qsort(words, 4, sizeof *words, by_text);
  for (int i = 0; i < 4; ++i)
    printf("%c%s %zu\n", toupper(words[i][0]), words[i] + 1, strlen(words[i]));
  void (*volatile release)(void *) = free;
  release(words[0]);
  int (*volatile print)(const char *) = puts;
  print(absent ? "present" : "absent");

  volatile double x = argc + 0.5;
  printf("%.12f %.6f %Lf %g\n", pow(x, sin(x)), sqrtf(x), expl(x), fmod(x, 0.4));
  const ldiv_t parts = ldiv(-7 * argc, 2);
  const double complex root = csqrt(-4 * x);
  const float complex small = cexpf(x * I);
  printf("%ld %ld %f %f %Lf\n", parts.quot, parts.rem, cimag(root), crealf(small),
         cimagl(csqrtl(-x)));

  char *end;
  errno = 0;
  const long huge = strtol("99999999999999999999 left", &end, 10);
  printf("%ld %d%s\n", huge, errno == ERANGE, end);

  // The library replaces a block of ours, and we free one of its.
  char text[] = "a line that is much longer than the four bytes that it gets\n";
  FILE *file = fmemopen(text, strlen(text), "r");
  size_t size = 4;
  char *line = malloc(size);
  const long length = getline(&line, &size, file);
  printf("%ld %c\n", length, line[length - 2]);
  line = realloc(line, 1000);
  // Not allowed, but common.
  char *word = line + 2;
  char *moved = realloc(line, 100000);
  word += moved - line;
  line = moved;
  fputs(word, stdout);
  free(line);
  fclose(file);

  // The library is likely to give the address again that was just freed.
  char *number = strdup("1");
  free(number);
  asprintf(&number, "%d", argc);
  puts(number);

  signal(SIGUSR1, on_signal);
  raise(SIGUSR1);
  signal(SIGALRM, on_alarm);
  ualarm(1000, 0);
  while (!has_rung)
    ;
  errx(3, "the end");
}
