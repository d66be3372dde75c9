// RUN: %cc %s > %t.ll
// RUN: %refused jlm-opt -O2 --check-passes %t.ll -- undefined | FileCheck %s --check-prefix=UNDEFINED
// RUN: %refused jlm-opt -O2 --check-passes %t.ll -- varying | FileCheck %s --check-prefix=VARYING
// UNDEFINED: cannot check the passes: before any, the program stops: undefined behaviour: a division by zero
// VARYING: cannot check the passes: two runs of the program differ

// Each run reads a file on standard input from its start.
// RUN: jlm-opt -O2 --check-passes %t.ll -o /dev/null -- reading < %s 2>&1 | FileCheck %s --check-prefix=READING
// READING: no pass changes

#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
  if (argv[1][0] == 'v')
    printf("%d\n", getpid());
  if (argv[1][0] == 'r' && getchar() == '/')
    return 0;
  return argv[1][0] == 'v' ? 0 : 1 / (argc - 2);
}
