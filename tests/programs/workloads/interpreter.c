// A stack machine: one hot switch in a loop, with its state in a structure behind small helpers.
#include "workload.h"

// The instructions from PUSH on are followed by one operand.
typedef enum {
  HALT,
  RETURN,
  DUPLICATE,
  SWAP,
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  LESS,
  PUSH,
  LOAD,
  STORE,
  JUMP,
  JUMP_IF_ZERO,
  CALL
} Opcode;

enum { STACK_DEPTH = 64, VARIABLES = 4 };

typedef struct {
  const int *code;
  int next;
  int64_t values[STACK_DEPTH];
  int value_count;
  int callers[STACK_DEPTH];
  int caller_count;
  int64_t variables[VARIABLES];
} Machine;

static int fetch(Machine *machine) {
  return machine->code[machine->next++];
}
static void push(Machine *machine, int64_t value) {
  machine->values[machine->value_count++] = value;
}
static int64_t pop(Machine *machine) {
  return machine->values[--machine->value_count];
}
static int64_t *top(Machine *machine) {
  return &machine->values[machine->value_count - 1];
}

static void calculate(Machine *machine, Opcode opcode) {
  int64_t right = pop(machine);
  int64_t *left = top(machine);
  switch (opcode) {
  case ADD: *left += right; break;
  case SUBTRACT: *left -= right; break;
  case MULTIPLY: *left *= right; break;
  case DIVIDE: *left /= right; break;
  case REMAINDER: *left %= right; break;
  case LESS: *left = *left < right; break;
  default: require(false, "a known opcode");
  }
}

static int64_t execute(const int *code, int64_t argument) {
  Machine machine = {.code = code};
  push(&machine, argument);
  for (;;) {
    Opcode opcode = fetch(&machine);
    int operand = opcode >= PUSH ? fetch(&machine) : 0;
    switch (opcode) {
    case HALT: return pop(&machine);
    case RETURN: machine.next = machine.callers[--machine.caller_count]; break;
    case DUPLICATE: push(&machine, *top(&machine)); break;
    case SWAP: {
      int64_t upper = pop(&machine);
      int64_t lower = pop(&machine);
      push(&machine, upper);
      push(&machine, lower);
      break;
    }
    case PUSH: push(&machine, operand); break;
    case LOAD: push(&machine, machine.variables[operand]); break;
    case STORE: machine.variables[operand] = pop(&machine); break;
    case JUMP: machine.next = operand; break;
    case JUMP_IF_ZERO:
      if (pop(&machine) == 0)
        machine.next = operand;
      break;
    case CALL:
      require(machine.caller_count < STACK_DEPTH, "room for another call");
      machine.callers[machine.caller_count++] = machine.next;
      machine.next = operand;
      break;
    default: calculate(&machine, opcode);
    }
  }
}

static void fibonacci(uint64_t *checksum) {
  enum { FUNCTION = 3, RECURSE = 10 };
  // clang-format off
  static const int code[] = {
      CALL, FUNCTION, HALT,
      [FUNCTION] = DUPLICATE, PUSH, 2, LESS, JUMP_IF_ZERO, RECURSE, RETURN,
      [RECURSE] = DUPLICATE, PUSH, 1, SUBTRACT, CALL, FUNCTION,
                  SWAP, PUSH, 2, SUBTRACT, CALL, FUNCTION, ADD, RETURN,
  };
  // clang-format on
  int64_t result = execute(code, 22);
  require(result == 17711, "the 22nd Fibonacci number");
  mix(checksum, result);
}

static void collatz(uint64_t *checksum) {
  enum { STEPS = 0 };
  enum { TEST = 0, ODD = 19, EVEN = 27, DONE = 32 };
  // clang-format off
  static const int code[] = {
      [TEST] = DUPLICATE, PUSH, 1, SUBTRACT, JUMP_IF_ZERO, DONE,
               LOAD, STEPS, PUSH, 1, ADD, STORE, STEPS,
               DUPLICATE, PUSH, 2, REMAINDER, JUMP_IF_ZERO, EVEN,
      [ODD] = PUSH, 3, MULTIPLY, PUSH, 1, ADD, JUMP, TEST,
      [EVEN] = PUSH, 2, DIVIDE, JUMP, TEST,
      [DONE] = LOAD, STEPS, HALT,
  };
  // clang-format on
  for (int i = 0; i < 300; i++)
    mix(checksum, execute(code, 1 + random_below(100000)));
}

int main(int argc, char **argv) {
  int rounds = parse_rounds(argc, argv);
  repeat_and_report("fibonacci", fibonacci, rounds);
  repeat_and_report("collatz", collatz, rounds);
}
