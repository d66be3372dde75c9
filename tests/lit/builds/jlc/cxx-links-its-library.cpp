// RUN: jlc++ -O2 %s -o %t && %run %t | FileCheck %s
// CHECK: caught
#include <cstdio>

int main() {
  try {
    throw "caught";
  } catch (const char *text) {
    std::puts(text);
  }
}
