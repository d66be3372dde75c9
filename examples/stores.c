// Structures and arrays stay in memory, so their stores are left to the store rules.
#include <stdio.h>

struct Account {
  int balance;
  int deposits;
};

static inline __attribute__((always_inline)) void put(int *place, int value) {
  *place = value;
}

// The first store is overwritten before anything can read it.
void reopen(struct Account *account, int balance) {
  account->balance = 0;
  account->balance = balance;
  account->deposits = 0;
}

// Once `put` is inlined, nothing reads `ignored`, and its store goes.
void deposit(struct Account *account, int amount) {
  int ignored;
  put(&ignored, account->balance);
  account->balance += amount;
  account->deposits++;
}

void print(const char *label, const int *number) {
  printf("%s: %d\n", label, *number);
}

// The first store to `number` need not wait for any other memory.
void report(const char *label, int number) {
  print(label, &number);
}

int main(void) {
  struct Account account;
  int opening;
  put(&opening, 100);
  reopen(&account, opening);
  for (int amount = 1; amount <= 10; amount++)
    deposit(&account, amount);
  report("deposits", account.deposits);
  report("balance", account.balance);
  return 0;
}
