// Builds this function, normalizes its stores, and runs it:
//
//   void sum(int *out, int n) {
//     int total = 0;
//     while (n > 0) total += n--;
//     *out = -1;
//     *out = total;
//   }

#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "tools/driver/Program.hpp"

#include <iostream>

using namespace jlm::llvm;

void BuildSum(Module &module) {
  const TypePtr i32 = IntegerType::Create(32);
  FunctionBuilder f(module, "sum", nullptr, {PointerType::Create(), i32});
  const Wire out = f.parameter(0);
  const Local n = f.Declare(f.parameter(1), "n");
  const Local total = f.Declare(f.Integer(i32, 0), "total");
  f.While([&] { return f.Compare(Relation::Sgt, n, f.Integer(i32, 0)); },
          [&] {
            f.Assign(total, f.Binary(BinaryKind::Add, total, n));
            f.Assign(n, f.Binary(BinaryKind::Sub, n, f.Integer(i32, 1)));
          });
  f.Store(out, f.Integer(i32, -1));
  f.Store(out, total);
  f.Return();
}

int main() {
  jlm::driver::Program program;
  BuildSum(program.graph());
  program.Run("normalize");
  std::cout << program.Dump() << program.NumChangesBy("NormalizeStoreStore") << " store was dead\n";

  int32_t total = 0;
  Interpreter(program.graph()).Call("sum", {&total, 100});
  std::cout << "sum(100) = " << total << '\n';
}
