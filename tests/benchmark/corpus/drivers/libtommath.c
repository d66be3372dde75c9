// Searches for primes, and multiplies, divides and prints large numbers. An argument gives others.

#include "driver.h"

#include <string.h>
#include <tommath.h>

#define CHECKED(call) REQUIRE((call) == MP_OKAY)

static void print(const mp_int *number) {
  static char digits[1 << 16];
  CHECKED(mp_to_radix(number, digits, sizeof digits, NULL, 10));
  printf("%08x\n", hash_bytes(digits, strlen(digits)));
}

// The test for primes draws its bases from here.
static mp_err same_bytes(void *bytes, size_t size) {
  memset(bytes, 0x5b, size);
  return MP_OKAY;
}

int main(int argc, char **argv) {
  const mp_digit divisor = argc > 1 ? atoi(argv[1]) : 7;
  mp_int a, b, c, d;
  CHECKED(mp_init_multi(&a, &b, &c, &d, NULL));
  mp_rand_source(same_bytes);

  for (int bits = 256; bits <= 1280; bits += 128) {
    CHECKED(mp_2expt(&a, bits));
    CHECKED(mp_div_d(&a, divisor, &a, NULL));
    CHECKED(mp_prime_next_prime(&a, 4, MP_NO));
    print(&a);
  }

  for (uint32_t power = 10; power <= 80; power += 10) {
    CHECKED(mp_expt_u32(&a, power, &b));
    CHECKED(mp_add_d(&b, 12345, &b));
    CHECKED(mp_sqrt(&b, &c));
    CHECKED(mp_sub_d(&c, 1, &c));
    CHECKED(mp_div(&b, &c, &d, NULL));
    print(&d);
    CHECKED(mp_gcd(&b, &c, &d));
    print(&d);
  }
}
