#include "tools/driver/processes/Runner.hpp"

#include "rvsdg/TextDump.hpp"
#include "tools/driver/DumpOf.hpp"
#include "tools/driver/processes/Messages.hpp"

#include <fmt/core.h>
#include <llvm/ADT/ScopeExit.h>
#include <sys/wait.h>

#include <cstring>

namespace jlm::driver {
namespace {

using llvm::Stop;
using rvsdg::Error;
using Array = Runner::Array;

bool FitsInWord(const rvsdg::TypePtr &type) {
  const auto *number = As<llvm::FloatType>(*type);
  return type == llvm::PointerTypeIn(0) || (Is<llvm::IntegerType>(*type) && type->IsPredicate()) ||
         (number && (number->format() == llvm::FloatFormat::Float ||
                     number->format() == llvm::FloatFormat::Double));
}

uint64_t AddressOf(std::span<char> bytes) {
  return std::bit_cast<uint64_t>(bytes.data());
}

/// A pointer to the end counts too.
bool Holds(uint64_t start, size_t size, uint64_t address) {
  return address - start <= size;
}

/// The runs of memory that the arrays lie in.
std::vector<std::span<char>> RangesOf(std::span<const Runner::Argument> arguments) {
  std::vector<std::span<char>> arrays;
  for (const Runner::Argument &argument : arguments) {
    if (const Array *array = std::get_if<Array>(&argument))
      arrays.push_back(array->bytes);
  }
  std::ranges::sort(arrays, {},
                    [](auto bytes) { return std::pair(AddressOf(bytes), bytes.size()); });
  std::vector<std::span<char>> ranges;
  for (const std::span<char> bytes : arrays) {
    if (ranges.empty() ||
        !Holds(AddressOf(ranges.back()), ranges.back().size(), AddressOf(bytes))) {
      ranges.push_back(bytes);
      continue;
    }
    std::span<char> &range = ranges.back();
    range = {range.data(),
             std::max(range.size(), AddressOf(bytes) - AddressOf(range) + bytes.size())};
  }
  return ranges;
}

Request RequestFor(const std::string &function, std::span<const Runner::Argument> arguments,
                   std::span<const std::span<char>> ranges) {
  Request request{function};
  for (const std::span<char> range : ranges)
    request.blocks.emplace_back(range.begin(), range.end());
  for (const Runner::Argument &argument : arguments) {
    const Array *array = std::get_if<Array>(&argument);
    if (!array) {
      request.arguments.push_back({std::get<uint64_t>(argument)});
      continue;
    }
    const auto range = std::ranges::find_if(ranges, [&](std::span<char> each) {
      return Holds(AddressOf(each), each.size(), AddressOf(array->bytes));
    });
    request.arguments.push_back(
        {AddressOf(array->bytes) - AddressOf(*range), range - ranges.begin()});
  }
  return request;
}

void CopyBack(std::span<const Runner::Argument> arguments, const Request &request,
              const Reply &reply) {
  const auto copyOf = [&](size_t position, const Array &array) {
    const Request::Argument &place = request.arguments[position];
    return std::string_view(reply.blocks.at(*place.block).bytes)
        .substr(place.bits, array.bytes.size());
  };
  for (const auto &[position, argument] : ::llvm::enumerate(arguments)) {
    if (const Array *array = std::get_if<Array>(&argument); array && array->isWritable)
      std::ranges::copy(copyOf(position, *array), array->bytes.begin());
  }
  for (const auto &[position, argument] : ::llvm::enumerate(arguments)) {
    const Array *array = std::get_if<Array>(&argument);
    if (array && !array->isWritable && !std::ranges::equal(copyOf(position, *array), array->bytes))
      throw Stop(Stop::Reason::UndefinedBehaviour,
                 fmt::format("@{} has written to its argument {}, which is read-only",
                             rvsdg::QuoteName(request.function), position));
  }
}

} // namespace

Runner::Runner(const llvm::Module &module, Options options)
    : options_(std::move(options)), text_(DumpOf(module, rvsdg::DumpFormat::Text)) {
  for (const llvm::Symbol *function : module.functions())
    signatures_.emplace(function->name, As<llvm::FunctionType>(*function->valueType));
}

const llvm::FunctionType &Runner::SignatureOf(const std::string &function) const {
  const auto found = signatures_.find(function);
  if (found == signatures_.end())
    throw Error("the program defines no function @" + rvsdg::QuoteName(function));
  const llvm::FunctionType &type = *found->second;
  if (!std::ranges::all_of(type.parameters(), FitsInWord) || type.IsVariadic() ||
      (type.result() && !FitsInWord(type.result())))
    throw Error(fmt::format("cannot call @{}, of type {}: only a fixed number of integers of up to "
                            "64 bits, floats, doubles and pointers can be passed",
                            rvsdg::QuoteName(function), type.debug_string()));
  return type;
}

Runner::Result Runner::Call(const std::string &function, std::span<const Argument> arguments,
                            const CancelCheck &checkCancelled) {
  const llvm::FunctionType &type = SignatureOf(function);
  const std::vector<std::span<char>> ranges = RangesOf(arguments);
  const Request request = RequestFor(function, arguments, ranges);

  const bool isFresh = !server_ || !server_->IsOurs();
  if (isFresh)
    server_.emplace(std::vector{options_.server}, ServerSocket);
  Reply reply;
  ::llvm::scope_exit giveUp([&] { server_.reset(); });
  try {
    Channel channel(server_->socket(), checkCancelled);
    if (isFresh) {
      channel.Send(static_cast<uint64_t>(options_.engine));
      channel.Send(options_.maxSteps);
      channel.Send(text_);
    }
    request.SendTo(channel);
    reply = Reply::ReceiveFrom(channel);
  } catch (const Channel::Closed &) {
    ReportDeath(function);
  }
  if (reply.reason != Stop::Reason::Exited && reply.reason != Stop::Reason::Aborted)
    giveUp.release();
  if (!reply.failure.empty())
    throw Stop(reply.reason, reply.failure, nullptr, static_cast<int>(reply.result.bits));

  CopyBack(arguments, request, reply);
  for (const auto &[block, range] : ::llvm::zip(reply.blocks, ranges)) {
    if (type.result() == llvm::PointerTypeIn(0) &&
        Holds(block.address, range.size(), reply.result.bits)) {
      reply.result.bits += AddressOf(range) - block.address;
      break;
    }
  }
  return reply.result;
}

void Runner::ReportDeath(const std::string &function) {
  const int status = server_->Wait();
  const std::string call = "the call of @" + rvsdg::QuoteName(function);
  if (!WIFSIGNALED(status))
    throw Stop(Stop::Reason::Exited,
               fmt::format("{} has exited with status {}", call, WEXITSTATUS(status)), nullptr,
               WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGABRT)
    throw Stop(Stop::Reason::Aborted, call + " has aborted");
  throw Crash(fmt::format("{} has crashed: {}", call, strsignal(WTERMSIG(status))));
}

} // namespace jlm::driver
