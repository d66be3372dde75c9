#pragma once

// The first step of lowering a lambda: the plain control-flow graph of its regions, with a block
// for each arm, join and loop head. `Threading.hpp` then takes out the blocks that only pass
// control on.
//
// The outputs of gammas and invokes, and the arguments of thetas, get their values on edges. They
// are called variables here, and become phis only where the final graph needs one.

#include "llvm-backend/Vocabulary.hpp"
#include "rvsdg/Selector.hpp"
#include "rvsdg/SideTable.hpp"
#include "rvsdg/flow/Digraph.hpp"
#include "rvsdg/rewrite/Branches.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::backend {

using rvsdg::NoVertex;
using rvsdg::Vertex;

/// Where the value comes from once routing and barriers are gone: a constant, a parameter, an
/// output of a node that makes code, or a variable.
Output &Canonical(Output &value);

/// The node whose edges assign a canonical value, or null if the value is no variable.
Node *AssignerOf(const Output &value);

/// What an edge assigns.
struct Transfer {
  enum class Kind : uint8_t { None, LeaveArm, EnterLoop, RepeatLoop, Return, Unwind };

  Kind kind = Kind::None;
  /// The gamma, theta or invoke.
  Node *node = nullptr;
  uint32_t arm = 0;

  /// For a variable of a gamma or theta: the canonical value that this edge gives it.
  Output &AssignedTo(const Output &variable) const;
};

class Outline {
public:
  struct Edge {
    Vertex target;
    Transfer transfer = {};
  };

  /// A node that makes code, or a note.
  struct Item {
    SimpleNode *node;
    const rvsdg::Note *note;
  };

  struct Block {
    std::vector<Item> items;
    /// A gamma, a theta, an invoke or a node that does not return. Null for a jump, or for the
    /// function's return if there is no edge.
    Node *terminator = nullptr;
    /// For a gamma or theta, one for each arm of its selector.
    ir::SmallVector<Edge, 2> edges;
    /// The `JumpOperation` that it ends with, if any.
    const Node *jump = nullptr;
    /// No jump may be threaded through it.
    bool isAnchored = false;
  };

  /// Block 0 is the entry. Later blocks come later in the regions' order.
  explicit Outline(const rvsdg::LambdaNode &lambda);

  const std::vector<Block> &blocks() const { return blocks_; }
  /// The block of a node that makes code. For a node that assigns variables, the first anchored
  /// block that every path from it passes, or `NoVertex`: from there on its variables are settled.
  Vertex HomeOf(const Node &node) const { return homes_.Get(node).value_or(NoVertex); }

private:
  /// The nodes that assign variables, and are not settled yet.
  using Unsettled = std::vector<Node *>;

  void AddRegion(const Region &region, Unsettled &unsettled);
  void AddSimple(SimpleNode &node, Unsettled &unsettled);
  void AddGamma(Node &node, Unsettled &unsettled);
  void AddTheta(Node &node, Unsettled &unsettled);
  void AddNotes(const rvsdg::NoteList &notes);
  Vertex StartBlock();
  /// Ends the current block, and gives it.
  Vertex EndBlock(Node *terminator, Unsettled &unsettled);
  bool MayBeThreaded(Node *terminator) const;

  std::vector<Block> blocks_;
  rvsdg::SideTable<Node, std::optional<Vertex>> homes_;
  Vertex latestLoopHead_ = NoVertex;
};

} // namespace jlm::backend
