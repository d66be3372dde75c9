// RUN: %as-native %s %t

#include <stdarg.h>
#include <stdio.h>

struct Mixed {
  long count;
  double weight;
};
struct Large {
  char name[30];
  int last;
};

static void show(const char *kinds, ...) {
  va_list list, again;
  va_start(list, kinds);
  va_copy(again, list);
  for (; *kinds; ++kinds) {
    if (*kinds == 'i')
      printf("%d ", va_arg(list, int));
    if (*kinds == 'd')
      printf("%g ", va_arg(list, double));
    if (*kinds == 'L')
      printf("%Lg ", va_arg(list, long double));
    if (*kinds == 's')
      printf("%s ", va_arg(list, char *));
    if (*kinds == 'w')
      printf("%ld ", (long)(va_arg(list, __int128) >> 70));
    if (*kinds == 'm')
      printf("%g ", va_arg(list, struct Mixed).weight);
    if (*kinds == 'l')
      printf("%d ", va_arg(list, struct Large).last);
  }
  printf("| %d\n", va_arg(again, int));
  va_end(again);
  va_end(list);
}

static void relay(double unused, const char *format, ...) {
  va_list list;
  va_start(list, format);
  vprintf(format, list);
  va_end(list);
}

int main(void) {
  const struct Mixed mixed = {1, 2.5};
  const struct Large large = {"large", 77};
  show("iiiiiiiiddddddddddLsi", 1, 2, 3, 4, 5, 6, 7, 8, .1, .2, .3, .4, .5, .6, .7, .8, .9, 1.,
       2.5L, "text", 9);
  show("imlwmmmw", 5, mixed, large, (__int128)3 << 70, mixed, mixed, mixed, (__int128)-1 << 72);
  relay(0, "%s %d %d %d %d %d %d %g %Lg\n", "many", 1, 2, 3, 4, 5, 6, 0.5, 1.5L);
}
