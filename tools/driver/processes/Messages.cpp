#include "tools/driver/processes/Messages.hpp"

#include <bit>

namespace jlm::driver {
namespace {

constexpr uint64_t NoBlock = UINT64_MAX;

} // namespace

void Request::SendTo(Channel &channel) const {
  channel.Send(function);
  channel.Send(blocks.size());
  for (const std::string &block : blocks)
    channel.Send(block);
  channel.Send(arguments.size());
  for (const Argument &argument : arguments) {
    channel.Send(argument.bits);
    channel.Send(argument.block.value_or(NoBlock));
  }
}

Request Request::ReceiveFrom(Channel &channel) {
  Request request{channel.ReceiveBytes()};
  request.blocks.resize(channel.ReceiveNumber());
  for (std::string &block : request.blocks)
    block = channel.ReceiveBytes();
  request.arguments.resize(channel.ReceiveNumber());
  for (Argument &argument : request.arguments) {
    argument.bits = channel.ReceiveNumber();
    if (const uint64_t block = channel.ReceiveNumber(); block != NoBlock)
      argument.block = block;
  }
  return request;
}

void Reply::SendTo(Channel &channel) const {
  channel.Send(failure);
  channel.Send(static_cast<uint64_t>(reason));
  channel.Send(result.bits);
  channel.Send(result.numSteps);
  channel.Send(std::bit_cast<uint64_t>(result.seconds));
  channel.Send(blocks.size());
  for (const Block &block : blocks) {
    channel.Send(block.address);
    channel.Send(block.bytes);
  }
}

Reply Reply::ReceiveFrom(Channel &channel) {
  Reply reply{channel.ReceiveBytes(),
              static_cast<llvm::Stop::Reason>(channel.ReceiveNumber()),
              {channel.ReceiveNumber(), channel.ReceiveNumber(),
               std::bit_cast<double>(channel.ReceiveNumber())}};
  reply.blocks.resize(channel.ReceiveNumber());
  for (Block &block : reply.blocks)
    block = {channel.ReceiveNumber(), channel.ReceiveBytes()};
  return reply;
}

} // namespace jlm::driver
