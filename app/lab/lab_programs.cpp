#include "lab/lab_programs.hpp"

#include <algorithm>
#include <filesystem>

#include "bfs/error.hpp"

namespace bfs::app {
namespace {

constexpr std::size_t kFileCount = 6;
constexpr std::size_t kShapeCount = 3;

bool is_option(const std::string& argument) {
  return argument.starts_with("--") || argument == "-h";
}

}  // namespace

std::string lab_usage(const std::string& program) {
  const std::string name = std::filesystem::path(program).filename();
  const std::string files = " input1 input2 input3 input4 nodeOutput nextLevelNodes";
  if (name == "sequential") return "usage: " + name + files;
  if (name != "global_queuing" && name != "block_queuing") return "";
  return "usage: " + name + files + "\n   or: " + name + " numBlock blockSize sharedQueueSize" +
         files +
         "\nWith the three numbers it runs block queuing: numBlock blocks of blockSize threads, "
         "and "
         "in\neach block a shared-memory queue of sharedQueueSize nodes.";
}

std::vector<std::string> bfs_arguments(const std::string& program,
                                       std::vector<std::string> arguments) {
  const std::string name = std::filesystem::path(program).filename();
  if (lab_usage(name).empty()) return arguments;
  if (arguments == std::vector<std::string>{"--version"}) return arguments;

  const bool has_options = std::ranges::any_of(arguments, is_option);
  std::vector<std::string> rewritten{name.substr(0, name.find('_'))};
  if (name != "sequential" && !has_options && arguments.size() == kShapeCount + kFileCount) {
    rewritten = {"block", "--blocks=" + arguments[0], "--block-size=" + arguments[1],
                 "--queue-capacity=" + arguments[2]};
    arguments.erase(arguments.begin(), arguments.begin() + kShapeCount);
  } else if (!has_options && arguments.size() != kFileCount) {
    throw InputError(lab_usage(name));
  }
  rewritten.insert(rewritten.end(), arguments.begin(), arguments.end());
  return rewritten;
}

}  // namespace bfs::app
