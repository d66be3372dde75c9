// tiny-language IN OUT: compiles a language with variables, labels and 256 cells of memory.
// A statement is a line of words, in which A and B are numbers or variables:
//
//   X = A       X = A + B (also - * / %)       print A       put A at B
//   LABEL :     if A < B goto LABEL (also ==)  goto LABEL    get X at B

#include "jlm/llvm/builder/ControlFlowGraph.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "tools/driver/Program.hpp"

#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>

using namespace jlm::llvm;

const std::map<std::string, BinaryKind> Operators{{"+", BinaryKind::Add},
                                                  {"-", BinaryKind::Sub},
                                                  {"*", BinaryKind::Mul},
                                                  {"/", BinaryKind::SDiv},
                                                  {"%", BinaryKind::SRem}};
const std::map<std::string, Relation> Relations{{"<", Relation::Slt}, {"==", Relation::Eq}};
constexpr int NumCells = 256;

class Compiler {
public:
  explicit Compiler(Module &module)
      : flow_(module, module.DeclareFunction("main", FunctionType::Create(i32_, Types{}))),
        printf_(module.DeclareFunction(
            "printf", FunctionType::Create(i32_, Types{PointerType::Create()}, true))) {}

  void Compile(const std::vector<std::string> &w) {
    const size_t length = w.size();
    if (length == 2 && w[1] == ":") {
      block_->Jump(Label(w[0]));
      block_ = &Label(w[0]);
    } else if (length == 2 && w[0] == "goto") {
      block_->Jump(Label(w[1]));
      block_ = &flow_.AddBlock();
    } else if (length == 6 && w[0] == "if" && Relations.contains(w[2]) && w[4] == "goto") {
      BasicBlock &next = flow_.AddBlock();
      block_->Branch(block_->Compare(Relations.at(w[2]), Read(w[1]), Read(w[3])), Label(w[5]),
                     next);
      block_ = &next;
    } else if (length == 3 && w[1] == "=") {
      block_->Assign(Named(w[0]), Read(w[2]));
    } else if (length == 5 && w[1] == "=" && Operators.contains(w[3])) {
      block_->Assign(Named(w[0]), block_->Binary(Operators.at(w[3]), Read(w[2]), Read(w[4])));
    } else if (length == 4 && w[0] == "put" && w[2] == "at") {
      block_->Append(StoreNonVolatileOperation::Create(Cell(w[3]), Read(w[1]), memory_, 4));
    } else if (length == 4 && w[0] == "get" && w[2] == "at") {
      block_->Append(LoadNonVolatileOperation::Create(Named(w[1]), Cell(w[3]), memory_, 4));
    } else if (length == 2 && w[0] == "print") {
      block_->Call(printf_, {block_->String("%d\n"), Read(w[1])});
    } else if (length > 0) {
      throw std::runtime_error("cannot read the statement that begins with " + w[0]);
    }
  }

  void Finish() {
    block_->Return(block_->Integer(i32_, 0));
    flow_.Convert();
  }

private:
  BasicBlock &Label(const std::string &name) {
    BasicBlock *&block = labels_[name];
    return *(block = block ? block : &flow_.AddBlock(name));
  }

  const Variable *Named(const std::string &name) {
    const Variable *&variable = variables_[name];
    return variable = variable ? variable : flow_.AddVariable(i32_, name);
  }

  const Variable *Read(const std::string &word) {
    return word[0] >= '0' && word[0] <= '9' ? block_->Integer(i32_, std::stoi(word)) : Named(word);
  }

  const Variable *Cell(const std::string &index) {
    return block_->Compute(
        GetElementPtrOperation(*i32_, {PointerType::Create(), i32_}),
        {cells_, block_->Binary(BinaryKind::URem, Read(index), block_->Integer(i32_, NumCells))});
  }

  const TypePtr i32_ = IntegerType::Create(32);
  ControlFlowGraph flow_;
  Symbol &printf_;
  BasicBlock *block_ = &flow_.entry();
  const Variable *memory_ = flow_.memory_state();
  const Variable *cells_ = flow_.Alloca(ArrayType::Create(i32_, NumCells));
  std::map<std::string, BasicBlock *> labels_;
  std::map<std::string, const Variable *> variables_;
};

int main(int argc, char **argv) try {
  std::ifstream input(argc == 3 ? argv[1] : "");
  if (!input)
    throw std::runtime_error("expected a file to read, and one to write");
  jlm::driver::Program program;
  Compiler compiler(program.graph());
  for (std::string line; std::getline(input, line);) {
    std::istringstream words(line);
    compiler.Compile({std::istream_iterator<std::string>(words), {}});
  }
  compiler.Finish();
  program.Run(jlm::transforms::Level::O2);
  program.Write(argv[2]);
} catch (const std::exception &error) {
  std::cerr << "tiny-language: " << error.what() << '\n';
  return 1;
}
