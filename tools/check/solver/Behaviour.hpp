#pragma once

#include "tools/check/solver/World.hpp"

namespace jlm::solver {

/// What one side of a proof does besides giving values.
struct Behaviour {
  /// A value that the program may choose as it likes, as a freeze does.
  struct Choice {
    Bits variable;
    /// One that the other side is likely to have chosen.
    Bits guess;
  };

  /// `side` keeps its unknowns apart from those of the other side.
  Behaviour(World &world, std::string side) : world(world), side(std::move(side)) {}

  Bits Choose(const Bits &guess) {
    const std::string name = side + ".choice" + std::to_string(choices.size());
    return choices.emplace_back(world.Variable(name, guess.getBitWidth()), guess).variable;
  }
  Truth ChooseTruth() { return Choose(Bits(Truth(world.context(), false))).isAllOnes(); }
  /// The behaviour is undefined if this holds while the current node runs.
  void Forbid(const Truth &condition) { isUndefined = isUndefined || (isReached && condition); }

  World &world;
  std::string side;
  Truth isReached{world.context(), true};
  Truth isUndefined{world.context(), false};
  std::vector<Choice> choices;
  /// What the formulas leave open or leave out, if anything. A counterexample may then be none.
  std::string approximation;
};

} // namespace jlm::solver
