#pragma once

// What a `Runner` and its server tell each other. The runner first sends the engine, the limit on
// the steps and the graph's text. Each request then gets one reply.

#include "tools/driver/processes/Runner.hpp"

namespace jlm::driver {

/// The descriptor of the server's socket.
constexpr int ServerSocket = 3;

struct Request {
  /// A number, or an offset into one of the blocks.
  struct Argument {
    uint64_t bits;
    std::optional<size_t> block = std::nullopt;
  };

  void SendTo(Channel &channel) const;
  static Request ReceiveFrom(Channel &channel);

  std::string function;
  std::vector<std::string> blocks = {};
  std::vector<Argument> arguments = {};
};

struct Reply {
  /// A block after the call.
  struct Block {
    uint64_t address;
    std::string bytes;
  };

  void SendTo(Channel &channel) const;
  static Reply ReceiveFrom(Channel &channel);

  /// Empty if the call has returned.
  std::string failure = {};
  llvm::Stop::Reason reason = llvm::Stop::Reason::Refused;
  /// For a failure, `bits` is the exit status.
  Runner::Result result = {};
  std::vector<Block> blocks = {};
};

} // namespace jlm::driver
