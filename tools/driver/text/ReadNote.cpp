#include "tools/driver/text/ReadNote.hpp"

#include "rvsdg/Control.hpp"

#include <llvm/IR/DebugInfoMetadata.h>

namespace jlm::driver::text {
namespace {

using Kind = DebugRecord::Kind;

class NoteReader {
public:
  NoteReader(const OperationLine &line, const rvsdg::Scope &scope)
      : line_(line), tokens_(line.tokens), scope_(scope) {}

  void Read() {
    if (!TakeOneOf(tokens_, RecordNames, record_.kind))
      tokens_.FailExpecting("a debug record such as dbg_value");
    tokens_.Expect("(");
    if (record_.kind == Kind::Label)
      record_.variable = Field<ir::DILabel>("a label");
    else
      ReadVariable();
    const Handle location = &line_.part.Read<ir::DILocation>(tokens_, "a location");
    tokens_.Expect(")");

    Region &region = scope_.region();
    rvsdg::Note &note = rvsdg::Note::Create(
        region.arena(), &line_.part.graph().AddDebugRecord(std::move(record_)), location, values_);
    for (auto &[index, reference] : mentions_)
      scope_.Mention(reference, note.values[index]);
    region.NotesBefore(nullptr).Append(note);
  }

private:
  void ReadVariable() {
    record_.hasArgumentList = tokens_.Take("[");
    if (!record_.hasArgumentList)
      ReadOperand();
    while (record_.hasArgumentList && !tokens_.Take("]")) {
      if (!values_.empty())
        tokens_.Expect(",");
      ReadOperand();
    }
    tokens_.Expect(",");
    record_.variable = Field<ir::DILocalVariable>("a variable");
    record_.expression = Field<ir::DIExpression>("an expression");
    if (record_.kind != Kind::Assign)
      return;
    record_.assignId = Field<ir::DIAssignID>("a DIAssignID");
    ReadOperand();
    tokens_.Expect(",");
    record_.addressExpression = Field<ir::DIExpression>("an expression");
  }

  template <class NodeClass>
  Handle Field(std::string_view what) {
    const NodeClass &node = line_.part.Read<NodeClass>(tokens_, what);
    tokens_.Expect(",");
    return &node;
  }

  void ReadOperand() {
    Handle &constant = record_.constants.emplace_back();
    Output *&value = values_.emplace_back();
    if (tokens_.Peek().starts_with('%'))
      mentions_.emplace_back(values_.size() - 1, tokens_.Split(1));
    else if (tokens_.Take("("))
      value = &ReadRemovedConstant();
    else if (!tokens_.Take("none"))
      constant = static_cast<ir::Value *>(&line_.part.ReadConstant(tokens_));
  }

  /// A note may name a constant that is no longer in the graph.
  Output &ReadRemovedConstant() {
    const Types type{line_.types.ReadValueType(tokens_)};
    tokens_.Expect(":");
    Scanner spelling = tokens_.Split(ir::find(tokens_.tokens(), ")") - tokens_.tokens().begin());
    tokens_.Expect(")");
    OperationLine constant{spelling,   line_.details, line_.operands, type,
                           line_.part, line_.types,   line_.symbols};
    const OwnedOperation operation = spelling.Take("poison")
                                         ? std::make_unique<rvsdg::PoisonOperation>(*type[0])
                                         : ReadConstant(constant);
    if (!operation || !spelling.AtEnd())
      spelling.FailExpecting("a constant");
    Output &value = CreateValue(scope_.region(), *operation);
    scope_.region().Remove(*value.node());
    return value;
  }

  const OperationLine &line_;
  Scanner &tokens_;
  const rvsdg::Scope &scope_;
  DebugRecord record_{};
  ir::SmallVector<Output *> values_;
  ir::SmallVector<std::pair<size_t, Scanner>> mentions_;
};

} // namespace

void ReadNote(const OperationLine &line, const rvsdg::Scope &scope) {
  NoteReader(line, scope).Read();
}

} // namespace jlm::driver::text
